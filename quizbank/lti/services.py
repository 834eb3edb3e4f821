"""Calling an LMS's roster and gradebook services, from the outbox."""

import time
from collections.abc import Iterator
from typing import Any

from requests import Response

from quizbank.accounts import outbound
from quizbank.accounts.environment import is_secure_url
from quizbank.lti import tokens
from quizbank.lti.claims import exact
from quizbank.lti.models import Platform
from quizbank.outbox.kinds import Delayed, Rejected, Unavailable
from quizbank.site.refusal import Refused

MOST_PAGES = 400
MOST_SECONDS = 50  # for all the pages of one list: the outbox allows a minute
TRY_LATER = (408, 409, 425)  # Moodle says 409 if the mark changed within the same second
OVERLOADED = (429, 502, 503, 504)

# (platform, scope) -> (access token, when to get another)
_access: dict[tuple[int, str], tuple[str, float]] = {}


def post(platform: Platform, url: str, scope: str, media_type: str, body: object) -> None:
    _call(platform, "POST", url, scope, {"Content-Type": media_type}, json=body)


def pages(platform: Platform, url: str, scope: str, media_type: str) -> Iterator[Any]:
    deadline = time.monotonic() + MOST_SECONDS
    for _ in range(MOST_PAGES):
        response = _call(platform, "GET", url, scope, {"Accept": media_type})
        try:
            yield response.json()
        except ValueError:
            raise Rejected("The LMS's answer could not be read.") from None
        if not (url := response.links.get("next", {}).get("url", "")):
            return
        if time.monotonic() > deadline:
            break
    raise Rejected("The LMS's list is too long, or came too slowly.")


def _call(
    platform: Platform, method: str, url: str, scope: str, headers: dict[str, str], **body: Any
) -> Response:
    if not is_secure_url(url):
        raise Rejected("The LMS gave an address that is not an https address.")
    if (server := outbound.origin(url)) not in map(outbound.origin, platform.addresses):
        raise Rejected(
            f"The LMS named {server}, which the site's administrator has not registered."
        )
    try:
        headers["Authorization"] = f"Bearer {_access_token(platform, scope)}"
        response = outbound.call(method, url, headers=headers, **body)
    except outbound.Unreachable as trouble:
        raise Unavailable(str(trouble)) from None
    except Refused as refusal:
        raise Rejected(str(refusal)) from None
    status = response.status_code
    if status in OVERLOADED:
        raise Unavailable(f"The LMS is busy (code {status}).")
    if status == 401:
        _access.pop((platform.pk, scope), None)
    if status == 401 or status in TRY_LATER or status >= 500:
        raise Delayed(f"The LMS will not take it yet (code {status}).")
    if status >= 300:
        raise Rejected(f"The LMS refused it (code {status}).")
    return response


def _access_token(platform: Platform, scope: str) -> str:
    token, until = _access.get((platform.pk, scope), ("", 0))
    if time.monotonic() < until:
        return token
    client, audience = platform.client_id, platform.audience or platform.token_url
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": tokens.signed({"iss": client, "sub": client, "aud": audience}),
        "scope": scope,
    }
    response = outbound.call("POST", platform.token_url, data=form)
    try:
        answer = response.json()
        token, seconds = exact(answer["access_token"], 10_000), float(answer.get("expires_in", 300))
    except (ValueError, TypeError, KeyError):
        token = ""
    if not (token and token.isascii()):
        # A 400 may be about this scope alone, so it must not hold up the other service.
        trouble = Delayed if response.status_code == 400 else Unavailable
        raise trouble(f"The LMS gave Quizbank no access (code {response.status_code}).")
    _access[platform.pk, scope] = token, time.monotonic() + min(seconds, 3600) - 30
    return token
