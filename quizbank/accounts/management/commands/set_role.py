from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from quizbank.accounts.management.lookup import account_for
from quizbank.accounts.models import Role
from quizbank.accounts.roles import set_role
from quizbank.site.refusal import Refused


class Command(BaseCommand):
    help = "Make someone a student, an instructor or an administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("role", choices=Role.values)

    def handle(self, *, email: str, role: str, **_: Any) -> None:
        user = account_for(email)
        try:
            set_role(user, Role(role))
        except Refused as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(f"The role of {user.email} is now {role}.")
