"""Log lines that say who asked for what, and leave out whatever would let a reader in."""

import logging
import re

from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.db import OperationalError
from django.http import HttpRequest

from quizbank.site.addresses import client_address

SECRETS = [
    re.compile(r"(/(?:setup|reset|invitation|join)/)[^\s'\"]+", re.IGNORECASE),
    re.compile(r"(://[^\s:/@]*:)\S+(?=@)"),  # the password in a URL
    re.compile(r"^((?:DETAIL|CONTEXT): |LINE \d+: ).*", re.MULTILINE),  # PostgreSQL quotes rows
]
# No fault in the code, and they come in floods, so a traceback would only bury other lines.
EXPECTED = (BadRequest, OperationalError, PermissionDenied, SuspiciousOperation)


def without_secrets(text: str) -> str:
    for secret in SECRETS:
        text = secret.sub(r"\1[hidden]", text)
    return text


def in_one_line(error: BaseException) -> str:
    return " ".join(without_secrets(str(error)).split())


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {record.getMessage()}"
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            # Not request.user, which would ask a database that may be down.
            account = getattr(getattr(request, "_cached_user", None), "pk", None)
            who = f"account {account}" if account else "no account"
            line += f" ({request.method}, {who}, from {client_address(request)})"
        if record.exc_info and (error := record.exc_info[1]):
            if isinstance(error, EXPECTED):
                line += f" {type(error).__name__}: {in_one_line(error)}"
            else:
                line += "\n" + self.formatException(record.exc_info)
        return without_secrets(line)
