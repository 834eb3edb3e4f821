"""An address is proved by a link that was mailed to it, or by a provider that vouches for it."""

from datetime import datetime
from urllib.parse import urlsplit

from django.db import transaction
from django.dispatch import Signal
from django.http import QueryDict
from django.utils.crypto import constant_time_compare, salted_hmac

from quizbank.accounts.models import User

address_proved = Signal()  # sent by the user, with `now`


@transaction.atomic
def prove_address(user: User, now: datetime) -> None:
    unproved = User.objects.filter(pk=user.pk, email=user.email, email_proved=False)
    if unproved.update(email_proved=True):
        user.email_proved = True
        address_proved.send(user, now=now)


def as_mailed(link: str, email: str) -> str:
    """An invitation's link, for its mail alone. Whoever invites sees the link without this seal."""
    return f"{link}?mailed={_seal(link, email)}"


def prove_if_mailed(user: User, link: str, now: datetime) -> None:
    """Call this once they have taken the invitation at this link."""
    seal = QueryDict(urlsplit(link).query).get("mailed", "")
    if constant_time_compare(seal, _seal(link, user.email)):
        prove_address(user, now)


def _seal(link: str, email: str) -> str:
    sealed = f"{urlsplit(link).path} {email}"
    return salted_hmac("mailed invitation", sealed, algorithm="sha256").hexdigest()[:24]
