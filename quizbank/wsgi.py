"""The site for `runserver` and any WSGI server. `quizbank serve` uses operations/server.py."""

import os
from collections.abc import Iterable
from wsgiref.types import InputStream, StartResponse, WSGIEnvironment

from django.core.exceptions import BadRequest
from django.core.wsgi import get_wsgi_application

from quizbank.site import periodic
from quizbank.site.traffic import traffic

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
_django = get_wsgi_application()
periodic.start()


class _WholeBody:
    """When a connection drops, a server may just end the body, and Django would take 12 for 125."""

    def __init__(self, stream: InputStream) -> None:
        self._read, self.readline = stream.read, stream.readline

    def read(self, size: int) -> bytes:
        """Django never asks for more than the request's Content-Length has left."""
        chunk = self._read(size)
        if len(chunk) < size:
            raise BadRequest("The request was cut short.")
        return chunk


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    periodic.start()  # the server may have forked since it loaded this module
    environ["wsgi.input"] = _WholeBody(environ["wsgi.input"])
    traffic.enter()
    try:
        return _django(environ, start_response)
    finally:
        traffic.leave()
