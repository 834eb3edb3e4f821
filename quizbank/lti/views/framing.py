"""What the views that an LMS opens have in common."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

from quizbank.accounts.views.signing_in import CLASSROOM
from quizbank.lti import launches
from quizbank.site import content_policy
from quizbank.site.addresses import absolute_url
from quizbank.site.http import set_private_cookie
from quizbank.site.refusal import Refused
from quizbank.site.throttle import throttle

View = Callable[..., Any]

log = logging.getLogger(__name__)


def opened_by_an_lms(view: View) -> View:
    """It may be framed and posted to from anywhere, so nothing in it may act on a session alone."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            response = view(request, **arguments)
        except Refused as refusal:
            log.info("A request from an LMS was refused. %s", refusal)
            context = {"reason": str(refusal), "registering": view.__name__ == "register"}
            response = render(request, "lti/refused.html", context, status=403)
        response["Cross-Origin-Opener-Policy"] = (
            "unsafe-none"  # an LMS waits to hear from its popup
        )
        response[content_policy.HEADER] = content_policy.FRAMED_BY_ANYONE
        return response

    return login_not_required(
        csrf_exempt(xframe_options_exempt(throttle(per_minute=CLASSROOM)(explained)))
    )


def is_framed(request: HttpRequest) -> bool:
    return request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")


def our_addresses(request: HttpRequest) -> dict[str, str]:
    names = ("login", "launch", "choose", "keys")
    return {name: absolute_url(request, reverse(f"lti:{name}")) for name in names}


def mark_browser(response: HttpResponse, nonce: str) -> HttpResponse:
    seconds = int(launches.LIFETIME.total_seconds())
    set_private_cookie(
        response, *launches.cookie(nonce), reverse("lti:enter", args=[nonce]), seconds
    )
    return response
