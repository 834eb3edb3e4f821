"""An address is proved by a mailed link, a provider that vouches for it, or an invitation to it."""

from datetime import datetime

from django.db import transaction
from django.dispatch import Signal

from quizbank.accounts.models import User

address_proved = Signal()  # sent by the user, with `now`


@transaction.atomic
def prove_address(user: User, now: datetime) -> None:
    unproved = User.objects.filter(pk=user.pk, email=user.email, email_proved=False)
    if unproved.update(email_proved=True):
        user.email_proved = True
        address_proved.send(user, now=now)
