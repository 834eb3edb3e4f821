from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from quizbank.accounts.links import reset_path
from quizbank.accounts.management.lookup import account_for


class Command(BaseCommand):
    help = "Print a link with which someone can choose a new password, once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument(
            "--port", type=int, default=8000, help="the site's port, when QUIZBANK_URL is not set"
        )

    def handle(self, *, email: str, port: int, **_: Any) -> None:
        site_url = settings.SITE_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(site_url + reset_path(account_for(email)))
