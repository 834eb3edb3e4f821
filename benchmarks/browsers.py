"""Thousands of browsers in one thread, cheap enough to share the server's cores."""

import asyncio
import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

PATIENCE = 300  # seconds: about what a browser allows a page


class Failed(Exception):
    """No reply, or not the one that the page needs."""


@dataclass(frozen=True, slots=True)
class Reply:
    headers: dict[str, str]  # by lower-case name
    body: bytes  # as sent, perhaps compressed

    @property
    def content(self) -> bytes:
        zipped = self.headers.get("content-encoding") == "gzip"
        return gzip.decompress(self.body) if zipped else self.body


class Browser:
    """One keep-alive connection, opened again if the server has closed it, and its cookies."""

    def __init__(self, port: int, cookies: Mapping[str, str] | None = None) -> None:
        self.port = port
        self.cookies = dict(cookies or {})
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def get(self, url: str) -> Reply:
        return await self._send("GET", url, "", "", 200, PATIENCE)

    async def submit(self, url: str, form: Mapping[str, str]) -> str:
        """Post a form, and return where the server sends the browser next."""
        body = urlencode({**form, "csrfmiddlewaretoken": self.cookies["csrftoken"]})
        kind = "Content-Type: application/x-www-form-urlencoded\r\n"
        return (await self._send("POST", url, kind, body, 302, PATIENCE)).headers["location"]

    async def post_json(self, url: str, body: str, *, seconds: float) -> Reply:
        headers = (
            "Content-Type: application/json\r\nAccept: application/json\r\n"
            f"X-CSRFToken: {self.cookies['csrftoken']}\r\n"
        )
        return await self._send("POST", url, headers, body, 200, seconds)

    async def _send(
        self, method: str, url: str, headers: str, body: str, expected: int, seconds: float
    ) -> Reply:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if method == "POST":
            headers += f"Origin: http://127.0.0.1:{self.port}\r\nContent-Length: {len(body)}\r\n"
        request = (
            f"{method} {url} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
            f"Accept-Encoding: gzip\r\nCookie: {cookies}\r\n{headers}\r\n{body}"
        )
        try:
            async with asyncio.timeout(seconds):
                status, reply = await self._exchange(request.encode("ascii"))
        except (OSError, EOFError) as error:
            self.close()
            raise Failed(f"{method} {url}: {error!r}") from None
        if status != expected:
            raise Failed(f"{method} {url}: status {status}")
        return reply

    async def _exchange(self, request: bytes) -> tuple[int, Reply]:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(":")
            headers[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                cookie, _, held = value.split(";")[0].strip().partition("=")
                self.cookies[cookie] = held
        if "content-length" in headers:
            body = await reader.readexactly(int(headers["content-length"]))
        else:
            body = b""
            while chunk := (await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
                body += chunk
        return int(first.split()[1]), Reply(headers, body)
