"""The health check, and error pages that say what to do next."""

import shutil
import sys

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from quizbank.site.costs import Cost, cost
from quizbank.site.http import error_page, from_script, plain_text
from quizbank.site.outages import database_outage

WRONG_ADDRESS = (
    "Quizbank has not been told that this address is its own. If you run the site, set "
    "QUIZBANK_URL to the address that people type, such as http://192.168.1.5:8000, and restart it."
)
NOT_SAVED = "The site cannot store anything just now, so that may not have been saved."

LEAST_FREE_BYTES = 2**20


@cost(Cost.HALL)  # or a load balancer would drop a server whose pages are merely waiting
@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        return HttpResponse("the disk is full\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return _plain_error(request, "This site does not use this address", WRONG_ADDRESS, 400)
    if database_outage(exception):  # Django calls a session that it could not save a bad request
        return _unavailable(request)
    advice = "It may be too large, or damaged. Go back, reload the page and try again."
    return _plain_error(request, "That request could not be read", advice, 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Your account cannot open this page."
    return error_page(request, "This page is not open to you", advice, 403)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and send it again. This site needs cookies to be allowed."
    return error_page(request, "That form was out of date", advice, 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The link may be mistyped or out of date, or it may belong to another account."
    return error_page(request, "There is no such page", advice, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    if database_outage(sys.exception()):
        return _unavailable(request)
    advice = "Try again in a moment. If it goes on, tell the site's administrator."
    return _plain_error(request, "Something went wrong on our side", advice, 500)


def _unavailable(request: HttpRequest) -> HttpResponse:
    if from_script(request):
        advice = f"{NOT_SAVED} What you typed is still here: try again in a minute."
        response = plain_text(advice, 503)
    else:
        advice = "The site cannot use its database just now."
        advice = NOT_SAVED if request.method == "POST" else advice
        advice += " Your earlier work is safe. Reload this page in a minute."
        response = _plain_error(request, "Please try again in a minute", advice, 503)
    response["Retry-After"] = "10"
    return response


def _plain_error(request: HttpRequest, title: str, advice: str, status: int) -> HttpResponse:
    """Rendered without the request, since the session or the database may be what failed."""
    if from_script(request):
        return plain_text(f"{title}. {advice}", status)
    page = render_to_string("error.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)
