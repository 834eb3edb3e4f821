"""Small helpers for views."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from quizbank.site.refusal import Refused


def from_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def from_script(request: HttpRequest) -> bool:
    """A script shows a refusal beside what was typed, so it wants a sentence and not a page."""
    return from_htmx(request) or "application/json" in request.headers.get("Accept", "")


def plain_text(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status=status)


def error_page(request: HttpRequest, title: str, advice: str, status: int) -> HttpResponse:
    context: dict[str, Any] = {"title": title, "advice": advice}
    return render(request, "error.html", context, status=status)


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect the whole page, even when htmx asked for a part of it."""
    return HttpResponseClientRedirect(url) if from_htmx(request) else HttpResponseRedirect(url)


def set_private_cookie(
    response: HttpResponse, name: str, value: str, path: str, seconds: int
) -> None:
    """Out of scripts' reach, and sent from another site only when a link there is followed."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        name, value, seconds, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def page_of(request: HttpRequest, listed: Any, size: int) -> Page:
    """The page that the pager's link asks for. A number out of range gives the last."""
    return Paginator(listed, size).get_page(request.GET.get("page"))


def whole_number(text: str | None) -> int:
    """An id or a count from a form, or 0, which is nobody's id."""
    return int(text) if text and text.isdecimal() and len(text) < 16 else 0


@contextmanager
def reporting_refusal(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and the next page says why."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
