"""Thousands of browsers in one thread, cheap enough to share the server's cores."""

import asyncio
import gzip
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any
from urllib.parse import urlencode, urljoin

PATIENCE = 300  # seconds: about what a browser allows a page
FORM = "Content-Type: application/x-www-form-urlencoded\r\n"

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")
_COOKIE = re.compile(rb"\r\nset-cookie: +?([^=]+)=([^;\r]*)")
_LINKED = re.compile(rb'(?:href|src)="(/static/[^"#]+)')
_IMPORTED = re.compile(rb"""(?:from|import) ?["'](\.[^"']+\.js)["']|url\("?([^")]*common[^")]*)""")


class Failed(Exception):
    """No reply, or not the one that the page needs."""


@dataclass(frozen=True, slots=True)
class Reply:
    head: bytes  # granian writes the headers' names in lower case
    body: bytes  # as sent, perhaps compressed

    @property
    def content(self) -> bytes:
        return gzip.decompress(self.body) if b"encoding: gzip" in self.head else self.body

    def header(self, name: str) -> str:
        return self.head.partition(f"\r\n{name}: ".encode())[2].partition(b"\r")[0].decode()


class _Connection(asyncio.Protocol):
    """One keep-alive connection. Streams would cost twice as much."""

    def __init__(self) -> None:
        self.transport: Any = None
        self.closed = False
        self._reply: asyncio.Future[Reply] | None = None
        self._received = bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport

    def connection_lost(self, _error: Exception | None) -> None:
        self.closed = True
        if self._reply and not self._reply.done():
            self._reply.set_exception(ConnectionError("no whole reply"))

    def ask(self, request: bytes) -> asyncio.Future[Reply]:
        self._reply = asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._reply

    def data_received(self, data: bytes) -> None:
        received = self._received
        received += data
        body_at = received.find(b"\r\n\r\n") + 4
        if body_at < 4 or self._reply is None:
            return
        if length := _LENGTH.search(received, 0, body_at):
            whole = len(received) >= body_at + int(length[1])
        else:  # a download, whose chunks are left as they came
            whole = received.endswith(b"\r\n0\r\n\r\n")
        if whole:
            self._reply.set_result(Reply(bytes(received[:body_at]), bytes(received[body_at:])))
            received.clear()


_imports: dict[str, list[str]] = {}  # by static file: the others that it loads


class Browser:
    """Its cookies and its cache. With several ports it takes them in turn, as a balancer would."""

    def __init__(self, ports: Sequence[int], cookies: Mapping[str, str] | None = None) -> None:
        self.cookies = dict(cookies or {})
        self._ports = cycle(ports)
        self._lines: dict[int, _Connection] = {}  # by port, while idle
        self._cached: set[str] = set()

    def close(self) -> None:
        for line in self._lines.values():
            line.transport.close()
        self._lines.clear()

    async def get(self, url: str, *, follow: bool = False) -> Reply:
        """A redirect is a failure, unless it is to be followed."""
        return await self._send("GET", url, follow=follow)

    async def open(self, url: str) -> bytes:
        """A page, with whichever of its styles, scripts and usual font are not in the cache."""
        page = (await self.get(url)).content
        wanted = [found.decode() for found in _LINKED.findall(page, 0, page.find(b"</head>"))]
        for file in wanted:  # which grows
            if file not in self._cached:
                self._cached.add(file)
                reply = await self.get(file)
                if file not in _imports:
                    named = _IMPORTED.findall(reply.content)
                    _imports[file] = [urljoin(file, b"".join(each).decode()) for each in named]
                wanted += _imports[file]
        return page

    async def submit(self, url: str, form: Mapping[str, str]) -> str:
        """Post a form, and return where the server sends the browser next."""
        reply = await self._send("POST", url, FORM, self._signed(form), expected=302)
        return reply.header("location")

    async def swap(self, url: str, form: Mapping[str, str]) -> Reply:
        """Post a form as htmx does."""
        return await self._send("POST", url, f"{FORM}HX-Request: true\r\n", self._signed(form))

    async def post_json(self, url: str, body: str, *, seconds: float) -> Reply:
        headers = (
            "Content-Type: application/json\r\nAccept: application/json\r\n"
            f"X-CSRFToken: {self.cookies['csrftoken']}\r\n"
        )
        return await self._send("POST", url, headers, body, seconds=seconds)

    def _signed(self, form: Mapping[str, str]) -> str:
        return urlencode({**form, "csrfmiddlewaretoken": self.cookies["csrftoken"]})

    async def _send(
        self,
        method: str,
        url: str,
        headers: str = "",
        body: str = "",
        expected: int = 200,
        seconds: float = PATIENCE,
        follow: bool = False,
    ) -> Reply:
        port = next(self._ports)
        cookies = "; ".join([f"{name}={value}" for name, value in self.cookies.items()])
        headers += f"Sec-Fetch-Site: {'same-origin' if self._cached else 'none'}\r\n"
        if method == "POST":
            headers += f"Origin: http://127.0.0.1:{port}\r\nContent-Length: {len(body)}\r\n"
        request = (
            f"{method} {url} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            f"Accept-Encoding: gzip\r\nCookie: {cookies}\r\n{headers}\r\n{body}"
        )
        try:
            reply = await self._exchange(port, request.encode("ascii"), seconds)
        except OSError as error:
            raise Failed(f"{method} {url}: {error!r}") from None
        for name, value in _COOKIE.findall(reply.head):
            self.cookies[name.decode().strip()] = value.decode()
        status = int(reply.head[9:12])
        if status == 302 and method == "GET" and follow:
            return await self._send("GET", reply.header("location"))
        if status != expected:
            raise Failed(f"{method} {url}: status {status}")
        return reply

    async def _exchange(self, port: int, request: bytes, seconds: float) -> Reply:
        loop, line = asyncio.get_running_loop(), self._lines.pop(port, None)
        reused = line is not None and not line.closed
        if line is None or line.closed:
            _, line = await loop.create_connection(_Connection, "127.0.0.1", port)
        giving_up = loop.call_later(seconds, line.transport.abort)
        try:
            return await line.ask(request)
        except ConnectionError:
            # As browsers do, when the server closed an idle connection just as it was used.
            if reused and loop.time() < giving_up.when():
                return await self._exchange(port, request, seconds)
            raise
        finally:
            giving_up.cancel()
            if not line.closed and self._lines.setdefault(port, line) is not line:
                line.transport.close()  # it was opened for a second request at the same time
