"""Who is asking. Every view needs a sign-in unless it is marked `login_not_required`."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from quizbank.accounts.models import User
from quizbank.site.throttle import RateLimit

# Shared by every form that asks a signed-in person for their password.
password_tries = RateLimit(per_minute=10)


class SignedInRequest(HttpRequest):
    user: User


def require_instructor(user: User) -> None:
    if not user.can_teach:
        raise PermissionDenied("It is for instructors. The site's administrator can make you one.")


def require_administrator(user: User) -> None:
    if not user.is_administrator:
        raise PermissionDenied("It is for the site's administrators.")
