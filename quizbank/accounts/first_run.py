"""There is no default password: a one-time link creates the first administrator."""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from quizbank.accounts.models import Role, SetupLink, User


def setup_path() -> str | None:
    """The link's path, the same on every server, or None once there is an administrator."""
    if User.objects.administrators().exists():
        return None
    link, _ = SetupLink.objects.get_or_create(pk=1, defaults={"token": secrets.token_urlsafe(32)})
    return reverse("accounts:setup", args=[link.token])


def is_open(token: str) -> bool:
    link = SetupLink.objects.first()
    return (
        link is not None
        and constant_time_compare(link.token, token)
        and not User.objects.administrators().exists()
    )


@transaction.atomic
def claim(token: str, user: User) -> bool:
    """Save `user` as the administrator. Of several racing claims, one deletes the link and wins."""
    deleted, _ = SetupLink.objects.filter(token=token).delete()
    if not deleted or User.objects.administrators().exists():
        return False
    user.role = Role.ADMINISTRATOR
    user.save()
    return True
