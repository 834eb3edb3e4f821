import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from quizbank.accounts.first_run import setup_path
from quizbank.operations.preparing import prepare_site


class Command(BaseCommand):
    help = "Bring the database and the built-in bank up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--workers", type=int, default=2, help="server processes")

    def handle(self, *, host: str, port: int, workers: int, **_: Any) -> None:
        try:
            socket.create_server((host, port)).close()
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}. {error}") from None
        prepare_site()

        address = settings.SITE_URL or f"http://{host}:{port}"
        self.stdout.write(f"Quizbank is at {address}/")
        if path := setup_path():
            self.stdout.write(f"Create the administrator with this one-time link: {address}{path}")
        self.stdout.flush()
        connection.close()

        options = {
            "interface": "wsgi",
            "working-dir": settings.PACKAGE_DIR.parent,
            "host": host,
            "port": port,
            "workers": workers,
            "blocking-threads": 4,  # so that one slow request does not hold up a quiz's saves
            "backlog": 8192,
            "log-level": "warning",
            "workers-kill-timeout": 10,
        }
        flags = [f"--{name}={value}" for name, value in options.items()]
        flags += ["--no-ws", "--respawn-failed-workers"]
        # The server takes this process's place, so that signals reach it and no memory is wasted.
        os.execv(
            sys.executable, [sys.executable, "-Pm", "granian", *flags, "quizbank.wsgi:application"]
        )
