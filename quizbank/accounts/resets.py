"""Links for choosing a new password. One stops working when the password changes."""

from datetime import datetime, timedelta

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from quizbank.accounts.models import User
from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Message

MAIL_INTERVAL = timedelta(minutes=10)


def reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[uid, default_token_generator.make_token(user)])


@transaction.atomic
def mail_reset_link(email: str, *, site_url: str, now: datetime) -> None:
    """Send nothing if there is no such account, or if it has a recent link that still works."""
    account = User.objects.filter(email=email)
    user = account.first()
    if user is None or user.is_stand_in:
        return
    # Signing in ends a link. Only the owner can do that, so it opens no way to flood them.
    has_none = (
        Q(reset_mailed_at=None)
        | Q(reset_mailed_at__lte=now - MAIL_INTERVAL)
        | Q(reset_mailed_at__lt=F("last_login"))
    )
    if account.filter(has_none).update(reset_mailed_at=now):
        RESET_MAIL.queue([str(user.pk)], now, site_url=site_url)


def _write(message: Message, _now: datetime) -> Letter | None:
    """A new password or address clears `reset_mailed_at`, and with it the wish for a link."""
    user = User.objects.filter(pk=message.about, reset_mailed_at__isnull=False).first()
    if user is None:
        return None
    # The name is left out: anyone may sign up with another's address and any text as a name.
    link = message.details["site_url"] + reset_path(user)
    body = render_to_string("accounts/reset_mail.txt", {"link": link})
    return Letter(user.email, "Choose a new Quizbank password", body)


RESET_MAIL = Mail("reset", "Password links", _write, urgent=True, lifetime=timedelta(days=1))
