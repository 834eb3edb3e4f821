"""Takes requests in from granian, whole, and hands them to Django in their lanes.

Bodies are read on the event loop, so a slow sender holds no thread. The interface is RSGI:
https://github.com/emmett-framework/granian/blob/master/docs/spec/RSGI.md
"""

import asyncio
import logging
import sys
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from granian.rsgi.types import RSGIProtocolClosed, RSGIReadError

from quizbank.operations.sizes import MOST_BYTES_SIGNED_OUT, MOST_MEGABYTES
from quizbank.site import periodic
from quizbank.site.costs import ARRIVAL, Cost, cost_of, line_of
from quizbank.site.http import whole_number
from quizbank.site.lanes import LaneFull, Lanes
from quizbank.site.views import NOT_SAVED

Headers = list[tuple[str, str]]
Handler = Callable[[WSGIEnvironment, Any], Any]  # Django's, which gives its own response

STATIC = "quizbank.static"  # in the WSGI environment
SMALL_BODY = 64 * 1024  # a larger one waits in a file
MOST_BYTES_IN_FILES = 512 * 2**20
PATIENCE = 20  # seconds for a body to arrive, and one more for each SLOWEST_RATE bytes that have
SLOWEST_RATE = 8 * 1024
LONGEST_STALL = 60  # seconds for which a download may go unread

BUSY = "The site is too busy just now. Your earlier work is safe. Try again in a moment."
TOO_SLOW = "That took too long to arrive, so nothing was changed. Try again."
CUT_SHORT = "The request was cut short."

log = logging.getLogger(__name__)


class Intake:
    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._lanes = Lanes()
        self._bytes_in_files = 0
        self._static: dict[Hashable, tuple[Headers, bytes]] = {}

    def __rsgi_init__(self, *_: object) -> None:
        periodic.start()

    async def __rsgi__(self, scope: Any, protocol: Any) -> None:
        if kept := self._static.get(_static_key(scope)):
            return protocol.write_bytes(200, *kept)
        environ = _environ(scope)
        size = _size_to_read(environ)
        try:
            if size <= SMALL_BODY:
                async with asyncio.timeout(PATIENCE if size else None):
                    body = await protocol.read() if size else b""
                if len(body) < size:
                    raise RSGIReadError
                await self._answer(environ, BytesIO(body), protocol)
            else:
                await self._answer_upload(environ, protocol)
        except LaneFull:
            _refuse(protocol, 503, BUSY)
        except TimeoutError:
            _refuse(protocol, 408, TOO_SLOW)
        except OSError as error:
            log.error("An upload could not be stored: %s", error)
            _refuse(protocol, 503, NOT_SAVED)
        except RSGIReadError:
            _refuse(protocol, 400, CUT_SHORT)

    async def _answer_upload(self, environ: WSGIEnvironment, protocol: Any) -> None:
        give_up, received = asyncio.get_running_loop().time() + PATIENCE, 0
        try:
            with TemporaryFile(dir=settings.DATA_DIR) as file:
                async with asyncio.timeout_at(give_up) as timeout:
                    async for chunk in protocol.reader():
                        received += len(chunk)
                        self._bytes_in_files += len(chunk)
                        if self._bytes_in_files > MOST_BYTES_IN_FILES:
                            raise LaneFull
                        file.write(chunk)
                        timeout.reschedule(give_up + received / SLOWEST_RATE)
                if received < whole_number(environ["CONTENT_LENGTH"]):
                    raise RSGIReadError
                file.seek(0)
                await self._answer(environ, file, protocol)
        finally:
            self._bytes_in_files -= received

    async def _answer(self, environ: WSGIEnvironment, body: IO[bytes], protocol: Any) -> None:
        # Not when its first line came, or an answer could be held back until after the deadline.
        environ[ARRIVAL] = datetime.now(UTC)
        environ["wsgi.input"] = body
        asked = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        respond = partial(self._respond, environ, protocol, asyncio.get_running_loop())
        await asyncio.wrap_future(self._lanes.queue(cost_of(*asked), respond, line_of(*asked)))

    def _respond(
        self, environ: WSGIEnvironment, protocol: Any, loop: asyncio.AbstractEventLoop
    ) -> None:
        """On a lane's thread."""
        head: list[Any] = []
        response = self._handler(environ, lambda *given: head.extend(given))
        status, headers = int(head[0][:3]), head[1]
        try:
            # A static file goes in one piece, or a slow reader would hold up the hall's lane.
            if response.streaming and not environ["PATH_INFO"].startswith(settings.STATIC_URL):
                return self._stream(response, protocol.writer(status, headers), loop)
            content = response.getvalue()
            if environ[STATIC] and status == 200 and not settings.DEBUG:
                self._static[environ[STATIC]] = headers, content
            protocol.write_bytes(status, headers, content)
        finally:
            response.close()

    def _stream(
        self, chunks: Iterable[bytes], writer: Any, loop: asyncio.AbstractEventLoop
    ) -> None:
        async def send(chunk: bytes) -> None:
            async with asyncio.timeout(LONGEST_STALL):
                await writer.write_bytes(chunk)

        with suppress(RSGIProtocolClosed, TimeoutError):  # the reader has gone
            try:
                for chunk in chunks:
                    asyncio.run_coroutine_threadsafe(send(chunk), loop).result()
                    self._lanes.give_way(Cost.SLOW)
            except BaseException:
                writer.abort()  # so that half a download does not look whole
                raise


def _static_key(scope: Any) -> Hashable:
    """All that decides the reply, if this asks for the whole of a static file.

    A hall asks for thirty files a student, and Django would spend as long on each as on a page.
    """
    if scope.method != "GET" or not scope.path.startswith(settings.STATIC_URL):
        return None
    header = scope.headers.get
    accepted, secure = header("accept-encoding") or "", header("x-forwarded-proto") == "https"
    return None if header("range") else (scope.path, "br" in accepted, "gzip" in accepted, secure)


def _environ(scope: Any) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string,
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
        STATIC: _static_key(scope),
    }
    for name, value in scope.headers.items():
        if "_" not in name:  # X_Forwarded_For would pass for the header that our proxy writes
            key = name.upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            joint = "; " if key == "HTTP_COOKIE" else ","
            environ[key] = environ[key] + joint + value if key in environ else value
    return environ


def _size_to_read(environ: WSGIEnvironment) -> int:
    """Nothing of a body that the gate is sure to refuse by its size."""
    size = whole_number(environ.get("CONTENT_LENGTH"))
    has_session = f"{settings.SESSION_COOKIE_NAME}=" in environ.get("HTTP_COOKIE", "")
    most = MOST_MEGABYTES * 2**20 if has_session else MOST_BYTES_SIGNED_OUT
    return size if size <= most else 0


def _refuse(protocol: Any, status: int, advice: str) -> None:
    headers = [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")]
    protocol.write_str(status, [*headers, ("Retry-After", "5")], advice)
