"""Links for choosing a new password. One stops working when the password changes."""

from datetime import datetime, timedelta

from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from quizbank.accounts.models import User

MAIL_INTERVAL = timedelta(minutes=10)


def reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[uid, default_token_generator.make_token(user)])


def mail_reset_link(email: str, *, site_url: str, now: datetime) -> None:
    """Send nothing if there is no such account, or if it was sent a link lately.

    Raises OSError when the mail server fails.
    """
    account = User.objects.filter(email=email)
    user = account.first()
    if user is None or not user.has_usable_password():
        return
    if not account.exclude(reset_mailed_at__gt=now - MAIL_INTERVAL).update(reset_mailed_at=now):
        return
    # The name is left out: anyone may sign up with another's address and any text as a name.
    body = render_to_string("accounts/reset_mail.txt", {"link": site_url + reset_path(user)})
    try:
        send_mail("Choose a new Quizbank password", body, None, [user.email])
    except OSError:
        account.update(reset_mailed_at=user.reset_mailed_at)
        raise
