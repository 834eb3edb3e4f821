"""Small helpers for views."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def from_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def error_page(request: HttpRequest, title: str, advice: str, status: int) -> HttpResponse:
    context: dict[str, Any] = {"title": title, "advice": advice}
    return render(request, "error.html", context, status=status)
