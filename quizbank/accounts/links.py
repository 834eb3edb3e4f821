"""Links for an account: to choose a new password, to sign in, or to prove its address.

Each lasts a day, and stops working when the address changes.
"""

from datetime import datetime, timedelta

from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.db import transaction
from django.db.models import F, Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from quizbank.accounts.models import User
from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Message
from quizbank.site.http import whole_number

MAIL_INTERVAL = timedelta(minutes=10)


class MailedLink(PasswordResetTokenGenerator):
    """Its tokens go nowhere but to the account's address. Signing in ends one."""

    def __init__(self, name: str, label: str, view: str, subject: str) -> None:
        super().__init__()
        self.key_salt = f"mailed {name}"
        self._template, self._view, self._subject = f"accounts/{name}_mail.txt", view, subject
        self._mail = Mail(name, label, self._write, urgent=True, lifetime=timedelta(days=1))

    def path(self, user: User) -> str:
        return _path(self._view, user, self)

    def owner(self, uidb64: str, token: str) -> User | None:
        try:
            user_id = whole_number(urlsafe_base64_decode(uidb64).decode())
        except ValueError:
            return None
        user = User.objects.filter(pk=user_id).first()
        return user if self.check_token(user, token) else None

    @transaction.atomic
    def mail(self, email: str, *, site_url: str, now: datetime, going_to: str = "") -> None:
        """Send nothing if there is no such account, or if it has a recent link that still works."""
        account = User.objects.filter(email=email, is_stand_in=False)
        user = account.first()
        if user is None:
            return
        # Signing in ends a link. Only the owner can do that, so it opens no way to flood them.
        has_none = (
            Q(reset_mailed_at=None)
            | Q(reset_mailed_at__lte=now - MAIL_INTERVAL)
            | Q(reset_mailed_at__lt=F("last_login"))
        )
        earlier = self._mail.messages([str(user.pk)]).get(str(user.pk))
        if earlier and earlier.queued_at > now - MAIL_INTERVAL:
            account = account.filter(has_none)
        if account.update(reset_mailed_at=now):
            self._mail.queue([str(user.pk)], now, site_url=site_url, going_to=going_to)

    def _write(self, message: Message, _now: datetime) -> Letter | None:
        """A new password or address clears `reset_mailed_at`, and with it the wish for a link."""
        user = User.objects.filter(pk=message.about, reset_mailed_at__isnull=False).first()
        if user is None:
            return None
        # The name is left out: anyone may sign up with another's address and any text as a name.
        link = message.details["site_url"] + self.path(user)
        body = render_to_string(self._template, {"link": link, **message.details})
        return Letter(user.email, self._subject, body)


class _ProofLink(MailedLink):
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        """It is opened while signed in, so it has to outlast signing in."""
        return f"{user.pk} {user.email} {timestamp}"


RESET = MailedLink("reset", "Password links", "accounts:reset", "Choose a new Quizbank password")
SIGN_IN = MailedLink("sign_in", "Sign-in links", "accounts:by-link", "Sign in to Quizbank")
PROOF = _ProofLink("proof", "Links to prove an address", "accounts:prove", "Prove your address")


def reset_path(user: User) -> str:
    """For an administrator to hand over, so it proves nothing about the address."""
    return _path("accounts:reset", user, default_token_generator)


def _path(view: str, user: User, tokens: PasswordResetTokenGenerator) -> str:
    return reverse(
        view, args=[urlsafe_base64_encode(str(user.pk).encode()), tokens.make_token(user)]
    )
