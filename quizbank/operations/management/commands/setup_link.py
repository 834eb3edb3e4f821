from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from quizbank.accounts.first_run import setup_path


class Command(BaseCommand):
    help = "Print the one-time link that creates the first administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="used without QUIZBANK_URL")

    def handle(self, *, port: int, **_: Any) -> None:
        path = setup_path()
        if path is None:
            raise CommandError("There is an administrator already. See `quizbank reset_password`.")
        self.stdout.write((settings.SITE_URL or f"http://127.0.0.1:{port}") + path)
