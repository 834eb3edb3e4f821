"""The health check, and error pages that say what to do next."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from quizbank.site.http import error_page


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "It may be too large, or sent to an address that this site does not use."
    return _plain_error("That request could not be read", advice, 400)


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
    advice = "Go back and try again in a moment. If it goes on, tell the site's administrator."
    return _plain_error("Something went wrong on our side", advice, 500)


def _plain_error(title: str, advice: str, status: int) -> HttpResponse:
    """Rendered without the request, since the session or the database may be what failed."""
    page = render_to_string("error.html", {"title": title, "advice": advice})
    return HttpResponse(page, status=status)
