"""Limits that hold for every address on the site, applied before a request's body is read."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse

from quizbank.accounts.middleware import EXPIRED
from quizbank.operations.sizes import MOST_BYTES_SIGNED_OUT, MOST_MEGABYTES
from quizbank.site.addresses import client_address
from quizbank.site.http import error_page, from_script, plain_text
from quizbank.site.throttle import RateLimit, too_many

LARGEST_ID = 2**63 - 1  # SQLite refuses to look for a larger one

# Costly pages have lower limits of their own. This also covers redirects and error pages.
signed_out_requests = RateLimit(per_minute=6000)


class Gate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":  # a load balancer asks by IP address
            request.get_host()  # refuses a name that is not this site's
        size = _declared_size(request)
        if size > MOST_MEGABYTES * 2**20:
            return _too_large(request, f"Nothing over {MOST_MEGABYTES} MB can be sent here.")
        if not request.user.is_authenticated:
            if not signed_out_requests.allows(client_address(request)):
                return too_many(request, "Too many requests have come from your network.")
            if size > MOST_BYTES_SIGNED_OUT:
                if from_script(request):
                    return plain_text(EXPIRED, 401)
                return _too_large(request, "Sign in in another tab, then go back and send it.")
        return self.get_response(request)

    def process_view(self, _request: object, _view: object, _args: object, named: dict) -> None:
        if any(isinstance(each, int) and each > LARGEST_ID for each in named.values()):
            raise Http404


def _declared_size(request: HttpRequest) -> int:
    """Django reads no more of a body than this, and none of a body without it."""
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return 0


def _too_large(request: HttpRequest, advice: str) -> HttpResponse:
    if from_script(request):
        return plain_text(advice, 413)
    return error_page(request, "That is too large to send", advice, 413)
