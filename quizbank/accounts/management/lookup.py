from django.core.management import CommandError

from quizbank.accounts.models import User


def account_for(email: str) -> User:
    try:
        return User.objects.get_by_natural_key(email)
    except User.DoesNotExist:
        raise CommandError(f"Nobody has signed up with the address {email}.") from None
