"""Signing up on a site that sends mail: the account is made only when its link is opened.

The page is the same whether or not the address has an account. Only the mail tells them apart.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from quizbank.accounts.models import PendingSignUp, User
from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Message

LIFETIME = timedelta(days=1)
MOST_A_DAY = 5  # for one address


@transaction.atomic
def begin(user: User, going_to: str, site_url: str, now: datetime) -> PendingSignUp:
    """`user` is not saved. Past the limit, neither is the result: the earlier links still work."""
    pending = PendingSignUp(
        email=user.email, name=user.name, password=user.password, going_to=going_to, made_at=now
    )
    if waiting(now).filter(email=user.email).count() < MOST_A_DAY:
        pending.save()
        SIGN_UP_MAIL.queue([pending.token], now, site_url=site_url)
    return pending


def waiting(now: datetime) -> QuerySet[PendingSignUp]:
    return PendingSignUp.objects.filter(made_at__gt=now - LIFETIME)


def _write(message: Message, now: datetime) -> Letter | None:
    pending = waiting(now).filter(token=message.about).first()
    if pending is None:
        return None
    # The name is left out: anyone may type another's address, and any text as a name.
    context = {
        "site_url": message.details["site_url"],
        "path": reverse("accounts:confirm-sign-up", args=[pending.token]),
        "has_account": User.objects.filter(email=pending.email).exists(),
    }
    body = render_to_string("accounts/sign_up_mail.txt", context)
    return Letter(pending.email, "Signing up to Quizbank", body)


SIGN_UP_MAIL = Mail(
    "sign-up", "Sign-up links", _write, most_a_day=MOST_A_DAY, urgent=True, lifetime=LIFETIME
)
