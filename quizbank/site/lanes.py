"""Keeps costly requests in lines of their own, so that a save never waits behind a hall of them.

The server gives each request a thread, which only waits here. The work is done by a lane's few
threads, so database connections and memory do not grow with the line.
"""

import io
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections

from quizbank.site import chores
from quizbank.site.http import whole_number

# What a whole class asks for at once, at ten or more times the cost of a save.
COSTLY = [
    r"POST /quizzes/\d+/start/",
    r"GET /quizzes/results/\d+/",
    r"POST /account/sign-(in|up)/",
]
MAIN_THREADS = 4
SMALL_BODY = 64 * 1024


class Lanes:
    """A WSGI application. Each kind of costly request is served one at a time."""

    def __init__(self, django: WSGIHandler) -> None:
        self._django = django
        self._main = ThreadPoolExecutor(MAIN_THREADS)
        self._costly = [(re.compile(pattern), ThreadPoolExecutor(1)) for pattern in COSTLY]
        self._chores = ThreadPoolExecutor(1)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        lane, size = self._main, whole_number(environ.get("CONTENT_LENGTH"))
        if size <= SMALL_BODY:
            # Read here, so that a phone on a poor line holds up nobody else.
            environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(size) if size else b"")
            request = f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}"
            lane = next((own for pattern, own in self._costly if pattern.fullmatch(request)), lane)
        body = lane.submit(self._respond, environ, start_response).result()
        if due := chores.take_due():
            self._chores.submit(chores.run, due)
        return body

    def _respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response: Any = self._django(environ, start_response)
        if not response.streaming:
            response.close()
            return [response.content]
        # A download goes at the client's pace, on the request's own thread and connection.
        close_old_connections()
        return response
