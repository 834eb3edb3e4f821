import os
import resource
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from quizbank.accounts.first_run import setup_path
from quizbank.operations.locks import mark_as_serving
from quizbank.operations.preparing import prepare_site

NO_SITE_URL = (
    "Pages will be refused to other machines, because QUIZBANK_URL is not set. Set it to the "
    "address that people will type, such as http://192.168.1.5:{port}"
)

# Left alone, glibc keeps a heap for each thread, and in each the 19 MiB that a password took.
RETURN_MEMORY = {
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": str(2**20),
    "MALLOC_TRIM_THRESHOLD_": str(2**21),
    "_RJEM_MALLOC_CONF": "narenas:1,tcache:false,dirty_decay_ms:0",  # granian's own allocator
}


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
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            host = "127.0.0.1" if host == "localhost" else str(ip_address(host))
            socket.create_server((host, port), family=family).close()
        except (OSError, OverflowError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}. {error}") from None
        os.umask(0o077)
        mark_as_serving()
        prepare_site(new_key=new_key)
        self.announce(host, port)
        connection.close()
        _become_the_server(host, port, workers)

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


def _become_the_server(host: str, port: int, workers: int) -> NoReturn:
    """It takes this process's place, so that signals reach it and no memory is wasted."""
    # Each student holds a connection open, and the usual allowance is 1,024 files.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with suppress(ValueError):  # some systems allow fewer than they report
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    paths = filter(None, [str(settings.PACKAGE_DIR.parent), os.environ.get("PYTHONPATH")])
    environment = RETURN_MEMORY | dict(os.environ, PYTHONPATH=os.pathsep.join(paths))
    command = [sys.executable, "-Pm", "quizbank.operations.server", host, str(port), str(workers)]
    os.execve(sys.executable, command, environment)


def _printing_to_the_journal() -> bool:
    """systemd names the stream that it logs, and a log is no place for a secret link."""
    stream = os.fstat(1)
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
