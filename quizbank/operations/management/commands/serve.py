import os
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver

from quizbank.accounts.first_run import setup_path
from quizbank.operations.intake import Intake
from quizbank.operations.locks import mark_as_serving
from quizbank.operations.preparing import prepare_site
from quizbank.operations.server import CAN_FORK, is_replacement, serve
from quizbank.site import environment

NO_SITE_URL = (
    "Pages will be refused to other machines, because QUIZBANK_URL is not set. Set it to the "
    "address that people will type, such as http://192.168.1.5:{port}"
)


class Command(BaseCommand):
    help = "Bring the database and the built-in bank up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--workers", type=int, default=2, help="server processes")
        parser.add_argument(
            "--new-key", action="store_true", help="on PostgreSQL, accept a changed secret key"
        )

    def handle(self, *, host: str, port: int, workers: int, new_key: bool, **_: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        host = "127.0.0.1" if host == "localhost" else host
        if not is_replacement():
            self.prepare(host, port, new_key)
        serve(_load_site, host, port, workers)

    def prepare(self, host: str, port: int, new_key: bool) -> None:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            socket.create_server((str(ip_address(host)), port), family=family).close()
        except (OSError, OverflowError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}. {error}") from None
        os.umask(0o077)
        mark_as_serving()

        def prepare_and_announce() -> None:
            prepare_site(new_key=new_key)
            self.announce(host, port)
            connection.close()

        _apart(prepare_and_announce)

    def announce(self, host: str, port: int) -> None:
        local = "[::1]" if ":" in host else "127.0.0.1"
        address = settings.SITE_URL or f"http://{local}:{port}"
        self.stdout.write(f"Quizbank is at {address}/")
        if not settings.SITE_URL and host not in ("127.0.0.1", "::1"):
            self.stderr.write(NO_SITE_URL.format(port=port))
        if path := setup_path():
            if _printing_to_the_journal():
                self.stdout.write("To create the administrator, run: quizbank setup_link")
            else:
                self.stdout.write(
                    f"Create the administrator with this one-time link: {address}{path}"
                )
        self.stdout.flush()


def _apart(work: Callable[[], None]) -> None:
    """In a process of its own, so that the workers inherit none of its threads or connections."""
    if not CAN_FORK:
        work()
    elif child := os.fork():
        if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            sys.exit(abs(status))
    else:
        work()  # a failure ends this process as it would any command
        os._exit(0)


def _load_site() -> Intake:
    # The command line turned the pool off, for its single connection.
    settings.DATABASES["default"]["OPTIONS"] |= environment.database(settings.DATA_DIR)["OPTIONS"]
    get_resolver().reverse_dict  # noqa: B018 - imports every view, for the workers to share
    return Intake(get_wsgi_application())


def _printing_to_the_journal() -> bool:
    """systemd names the stream that it logs, and a log is no place for a secret link."""
    stream = os.fstat(1)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
