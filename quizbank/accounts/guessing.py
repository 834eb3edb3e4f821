"""Limits on wrong passwords, which a stranger cannot turn against the account's owner.

django-axes counts them by account and address. This adds a limit for the account over all
addresses. A browser that has signed in before is exempt from both, and has a count of its own.
"""

import secrets
from ipaddress import IPv6Network

from axes.attempts import get_cool_off_threshold
from axes.handlers.database import AxesDatabaseHandler
from axes.helpers import get_client_username
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from quizbank.accounts.models import User, canonical_email
from quizbank.site.addresses import client_address

ACCOUNT_LIMIT = 20
COOKIE = "known_browser"
COOKIE_AGE = 365 * 24 * 3600

# Axes can only count by address, so a known browser gets one from a block that is never routed.
_KNOWN_BROWSERS = IPv6Network("100::/64")


def remember_browser(response: HttpResponse, user: User) -> HttpResponse:
    """Make the browser known to this account until its password changes."""
    response.set_signed_cookie(
        COOKIE,
        str(_KNOWN_BROWSERS[secrets.randbits(64)]),
        salt=user.get_session_auth_hash(),
        max_age=COOKIE_AGE,
        path=reverse("accounts:sign-in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def counted_address(request: HttpRequest) -> str | None:
    return _known_browser(request) or client_address(request)


def _known_browser(request: HttpRequest) -> str | None:
    """Its stand-in address, if it has signed in to the account that it now names."""
    email = canonical_email(request.POST.get("username", ""))
    if COOKIE not in request.COOKIES or "\0" in email:
        return None
    user = User.objects.filter(email=email).first()
    if user is None:
        return None
    salt = user.get_session_auth_hash()
    return request.get_signed_cookie(COOKIE, None, salt=salt, max_age=COOKIE_AGE)


class Handler(AxesDatabaseHandler):
    def is_locked(self, request: HttpRequest, credentials: dict[str, str] | None = None) -> bool:
        if super().is_locked(request, credentials):
            return True
        recent = AccessAttempt.objects.filter(
            username=get_client_username(request, credentials),
            attempt_time__gte=get_cool_off_threshold(request),
        )
        failures = recent.aggregate(total=Sum("failures_since_start", default=0))["total"]
        return failures >= ACCOUNT_LIMIT and not _known_browser(request)
