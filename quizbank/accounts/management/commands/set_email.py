from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import IntegrityError, transaction

from quizbank.accounts.forms import EmailField
from quizbank.accounts.management.lookup import account_for


class Command(BaseCommand):
    help = "Give an account another address, if its own is mistyped or is someone else's."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("new_email")

    def handle(self, *, email: str, new_email: str, **_: Any) -> None:
        user = account_for(email)
        try:
            user.email, user.reset_mailed_at = EmailField().clean(new_email), None
            user.email_proved = False
            with transaction.atomic():
                user.save(update_fields=["email", "email_proved", "reset_mailed_at"])
        except ValidationError:
            raise CommandError(f"{new_email} is not an email address.") from None
        except IntegrityError:
            raise CommandError(f"Another account has the address {user.email}.") from None
        self.stdout.write(f"{user.name} now signs in as {user.email}.")
