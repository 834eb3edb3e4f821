"""Calls to a provider or an LMS: each is brief and bounded, and goes only where it was sent.

Import this where it is used, so that a site with neither never loads `requests`.
"""

import threading
import time
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter

from quizbank.accounts.environment import is_secure_url
from quizbank.outbox.sending import let_go_of_database
from quizbank.site.refusal import Refused

TIMEOUT = 5.0  # seconds, for each wait, and then for the whole body
REST = 15.0  # a server that hangs is left alone for so long, and nobody waits for it meanwhile
MOST_BYTES = 10 * 2**20

_resting_until: dict[str, float] = {}
_lock = threading.Lock()


class Unreachable(Refused):
    """The other server may well answer later."""


def origin(url: str) -> str:
    parts = urlsplit(url)
    port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(port)}"


def guard(session: requests.Session) -> None:
    for scheme in ("https://", "http://"):
        session.mount(scheme, _Adapter())


def call(method: str, url: str, **options: Any) -> requests.Response:
    """Raises Refused, or Unreachable."""
    with requests.Session() as session:
        guard(session)
        try:
            return session.request(method, url, **options)
        except requests.RequestException:  # the adapter has dealt with all but a malformed request
            raise Refused("One of its addresses is malformed.") from None


class _Adapter(HTTPAdapter):
    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        url = request.url or ""
        if not is_secure_url(url):
            raise Refused("One of its addresses is not an https address.")
        server = origin(url)
        silent = Unreachable(f"{server} is not answering. Try again in a minute.")
        if not _may_try(server):
            raise silent
        let_go_of_database()
        try:
            options.update(timeout=TIMEOUT, stream=True)
            response = super().send(request, **options)
            with response:
                response._content = _body(response.raw, server)
        except (requests.Timeout, urllib3.exceptions.TimeoutError, TimeoutError):
            _resting_until[server] = time.monotonic() + REST
            raise silent from None
        except (OSError, urllib3.exceptions.HTTPError) as error:
            _resting_until.pop(server, None)
            if isinstance(error, requests.exceptions.SSLError):
                raise Unreachable(f"The certificate of {server} could not be checked.") from None
            raise silent from None
        _resting_until.pop(server, None)
        if response.is_redirect:
            raise Refused(f"{server} redirects to another address, which is not followed.")
        return response


def _may_try(server: str) -> bool:
    """After a rest, one caller finds out whether the server is back."""
    with _lock:
        now, until = time.monotonic(), _resting_until.get(server)
        if until is None:
            return True
        if until <= now:
            _resting_until[server] = now + REST
        return until <= now


def _body(raw: urllib3.BaseHTTPResponse, server: str) -> bytes:
    body, deadline = bytearray(), time.monotonic() + TIMEOUT
    while piece := raw.read1(2**16, decode_content=True):
        body += piece
        if len(body) > MOST_BYTES:
            raise Refused(f"The answer from {server} is over {MOST_BYTES >> 20} MB.")
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)
