"""What Monitor says of how an attempt was sat: on how many devices, and how often it was left."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from quizbank.quizzes.models import Attempt
from quizbank.site.sql import rows

COOKIE = "quiz_browser"
COOKIE_SECONDS = 7 * 24 * 3600
TOKEN_LENGTH = 12
MOST_BROWSERS = 10


def browser_of(request: HttpRequest) -> str:
    """Made from the session, then kept in a cookie: signing in again is not a second device."""
    token = request.COOKIES.get(COOKIE, "")
    if not (token.isascii() and token.isalnum()):
        token = salted_hmac(COOKIE, request.session.session_key or "").hexdigest()
    return token[:TOKEN_LENGTH]


def note_browser(attempt: Attempt, request: HttpRequest, response: HttpResponse) -> None:
    token = browser_of(request)
    if token not in attempt.browsers and len(attempt.browsers) < MOST_BROWSERS:
        rows.update(attempt, {"browsers": [*attempt.browsers, token]})
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        COOKIE,
        token,
        COOKIE_SECONDS,
        path="/quizzes/",
        secure=secure,
        httponly=True,
        samesite="Lax",
    )


def note_times_left(attempt: Attempt, times: int) -> None:
    """The page sends its running total, so a save that comes twice counts once."""
    if times > attempt.times_left:
        Attempt.objects.filter(pk=attempt.pk, times_left__lt=times).update(times_left=times)
        attempt.times_left = times
