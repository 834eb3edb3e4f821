"""The Content-Security-Policy: a page runs and loads only what this site serves."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

HEADER = "Content-Security-Policy"
# MathML tables and meters carry style attributes.
FRAMED_BY_ANYONE = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; style-src-attr 'unsafe-inline'"
)
USUAL = f"{FRAMED_BY_ANYONE}; form-action 'self'; frame-ancestors 'none'"


class ContentPolicy:
    """A view that needs another policy sets the header itself."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if not (response.status_code in (404, 500) and settings.DEBUG):  # Django's own pages
            response.setdefault(HEADER, USUAL)
        return response
