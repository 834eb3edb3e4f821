"""Log lines that say who asked for what, and leave out whatever would let a reader in."""

import logging
import re

from django.core.exceptions import BadRequest, PermissionDenied, SuspiciousOperation
from django.http import HttpRequest

from quizbank.site.addresses import client_address
from quizbank.site.outages import database_outage

_BEFORE_A_TOKEN = "setup|reset|sign-up|link|prove|register|invitation|join|courses/teach"
SECRETS = [
    re.compile(rf"(/(?:{_BEFORE_A_TOKEN})/)[^\s'\"]+", re.IGNORECASE),
    re.compile(r"(://[^\s:/@]*:)\S+(?=@)"),  # the password in a URL
    re.compile(r"^((?:DETAIL|CONTEXT): |LINE \d+: ).*", re.MULTILINE),  # PostgreSQL quotes rows
]
REFUSALS = (BadRequest, PermissionDenied, SuspiciousOperation)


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
            # These are no fault in the code, and come in floods, so they get no traceback.
            if cause := database_outage(error) or (isinstance(error, REFUSALS) and error):
                line += f" {type(cause).__name__}: {in_one_line(cause)}"
            else:
                line += "\n" + self.formatException(record.exc_info)
        return without_secrets(line)
