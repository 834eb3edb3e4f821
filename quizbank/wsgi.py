import os
from collections.abc import Iterable
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIEnvironment

from django.core.exceptions import BadRequest
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
_django = get_wsgi_application()


class _WholeBody:
    """When a connection drops, granian just ends the body, and Django would take 12 for 125."""

    def __init__(self, stream: InputStream) -> None:
        self._read, self.readline = stream.read, stream.readline

    def read(self, size: int) -> bytes:
        """Django never asks for more than the request's Content-Length has left."""
        chunk = self._read(size)
        if len(chunk) < size:
            raise BadRequest("The request was cut short.")
        return chunk


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    environ["wsgi.input"] = _WholeBody(environ["wsgi.input"])
    response: Any = _django(environ, start_response)
    if response.streaming:
        return response
    response.close()
    return [response.content]  # granian sends a list in one piece, which is cheaper than a stream
