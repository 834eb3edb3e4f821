from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest
from django.shortcuts import redirect

from quizbank.accounts.models import User
from quizbank.site.http import from_script, plain_text
from quizbank.site.outages import database_outage

EXPIRED = "You are signed out. Sign in in another tab, then try again here: what you typed is kept."
DELETED = "This account has been deleted."


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if from_script(request):
            # A redirect would swap the sign-in page in over what the student has typed.
            return plain_text(EXPIRED, 401)
        if request.method == "POST":
            # A form's target may not be a page, so come back to the page that held the form.
            return redirect_to_login(_referring_path(request))
        return super().handle_no_permission(request, view_func)

    def process_exception(self, request: HttpRequest, exception: Exception) -> Any:
        """Deleting an account takes its rows from under whatever it was doing in another tab."""
        if isinstance(exception, Http404) or database_outage(exception):
            return None
        if request.user.pk is None or User.objects.filter(pk=request.user.pk).exists():
            return None
        if from_script(request):
            return plain_text(DELETED, 401)
        return redirect(settings.LOGOUT_REDIRECT_URL)


def _referring_path(request: HttpRequest) -> str:
    try:
        return urlsplit(request.headers.get("Referer", "")).path
    except ValueError:
        return ""
