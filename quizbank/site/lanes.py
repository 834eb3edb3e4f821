"""Keeps costly requests in lines of their own, so that a save never waits behind a hall of them.

A request that waits holds no thread and no database connection, so a long line costs little.
"""

import io
import logging
import re
import threading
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
LONGEST_GIVING_WAY = 1  # seconds, so that a main lane which is stuck does not stop the others


class Lanes:
    """Each kind of costly request is served one at a time, when no other request is waiting."""

    def __init__(self) -> None:
        self._main = ThreadPoolExecutor(MAIN_THREADS, "main lane")
        self._costly = [
            (re.compile(pattern), ThreadPoolExecutor(1, "costly lane")) for pattern in COSTLY
        ]
        self._chores = ThreadPoolExecutor(1, "chores")
        self._in_main_line = 0
        self._line_moved = threading.Condition()

    def queue(self, environ: WSGIEnvironment, respond: Callable[[], None]) -> Future[None]:
        """Have `respond` called when this request's turn comes."""
        size = whole_number(environ.get("CONTENT_LENGTH"))
        if size <= SMALL_BODY:
            # Read here, so that a phone on a poor line does not hold up a lane.
            environ["wsgi.input"] = io.BytesIO(environ["wsgi.input"].read(size) if size else b"")
            request = f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}"
            for pattern, lane in self._costly:
                if pattern.fullmatch(request):
                    return lane.submit(self._serve_costly, respond)
        with self._line_moved:
            self._in_main_line += 1
        return self._main.submit(self._serve_main, respond)

    def _serve_main(self, respond: Callable[[], None]) -> None:
        with self._line_moved:
            self._in_main_line -= 1
            if not self._in_main_line:
                self._line_moved.notify_all()
        self._serve(respond)

    def _serve_costly(self, respond: Callable[[], None]) -> None:
        """Threads share the interpreter evenly, so on a full machine saves would fall behind."""
        with self._line_moved:
            self._line_moved.wait_for(lambda: not self._in_main_line, LONGEST_GIVING_WAY)
        self._serve(respond)

    def _serve(self, respond: Callable[[], None]) -> None:
        try:
            respond()
        except Exception:
            log.exception("A response could not be sent")
        if due := chores.take_due():
            self._chores.submit(chores.run, due)
