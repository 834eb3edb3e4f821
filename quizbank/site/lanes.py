"""Keeps costly requests in lines of their own, so that a save never waits behind a hall of them.

A request that waits holds no thread and no database connection, so a long line costs little.
"""

import io
import logging
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from wsgiref.types import WSGIEnvironment

from quizbank.site import chores
from quizbank.site.http import whole_number

log = logging.getLogger(__name__)

# What a whole class asks for at once, at several times the cost of a save.
COSTLY = [
    r"POST /quizzes/\d+/start/",
    r"GET /quizzes/results/\d+/",
    r"POST /account/sign-(in|up)/",
    r"POST /practice/.*",  # several at once would only fight over the interpreter
]
MAIN_THREADS = 6
SMALL_BODY = 64 * 1024


class Lanes:
    """Each kind of costly request is served one at a time."""

    def __init__(self) -> None:
        self._main = ThreadPoolExecutor(MAIN_THREADS, "main lane")
        self._costly = [
            (re.compile(pattern), ThreadPoolExecutor(1, "costly lane")) for pattern in COSTLY
        ]
        self._chores = ThreadPoolExecutor(1, "chores")

    def queue(self, environ: WSGIEnvironment, respond: Callable[[], None]) -> Future[None]:
        """Have `respond` called when this request's turn comes."""
        lane, size = self._main, whole_number(environ.get("CONTENT_LENGTH"))
        if size <= SMALL_BODY:
            # Read here, so that a phone on a poor line does not hold up a lane.
            environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(size) if size else b"")
            request = f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}"
            lane = next((own for pattern, own in self._costly if pattern.fullmatch(request)), lane)
        return lane.submit(self._serve, respond)

    def _serve(self, respond: Callable[[], None]) -> None:
        try:
            respond()
        except Exception:
            log.exception("A response could not be sent")
        if due := chores.take_due():
            self._chores.submit(chores.run, due)
