"""What a browser may keep: no page at all, and after a sign-out nothing of that person's."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token

NOT_KEPT = "no-store"
SIGNED_OUT = "signed_out"  # a cookie, on seeing which static/js/privacy.js clears the browser


class LeaveNothingBehind:
    """Static files are answered before this. Any other response may hold something private."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response["Cache-Control"] = NOT_KEPT
        if SIGNED_OUT in request.META:
            # Not Clear-Site-Data, which would take unsent quiz answers too, and needs HTTPS.
            response.set_cookie(SIGNED_OUT, "1", max_age=365 * 24 * 3600, samesite="Lax")
        return response


def note_sign_out(request: HttpRequest, **_: object) -> None:
    request.META[SIGNED_OUT] = True
    rotate_token(request)  # by which a page that Back restores can tell that it is out of date
