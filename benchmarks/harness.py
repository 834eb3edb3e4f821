"""What the site's benchmarks share: a scratch site, its real server on loopback, and a client."""

import argparse
import contextlib
import gzip
import http.client
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import django

ROOT = Path(__file__).resolve().parent.parent


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def report(figures: Mapping[str, Any], *, as_json: bool) -> None:
    rounded = {
        name: round(value, 2) if isinstance(value, float) else value
        for name, value in figures.items()
    }
    lines = (f"{name}: {value}" for name, value in rounded.items())
    print(json.dumps(rounded) if as_json else "\n".join(lines))


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1] if values[1:] else values[0]


@contextlib.contextmanager
def scratch_site(database_url: str = "") -> Iterator[None]:
    """Set Django up here on a new site with the built-in bank. Import models after this."""
    with tempfile.TemporaryDirectory(prefix="quizbank-benchmark-") as folder:
        for setting in ("DATABASE_URL", "EMAIL_URL", "QUIZBANK_URL", "QUIZBANK_DEBUG"):
            os.environ.pop(setting, None)
        os.environ["QUIZBANK_DATA_DIR"] = folder
        if database_url:
            os.environ["DATABASE_URL"] = database_url
        open_site()
        yield


def open_site() -> None:
    """Set Django up here on the site that the environment names, and bring that up to date."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "quizbank.settings"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    django.setup()
    from quizbank.operations.preparing import prepare_site

    prepare_site()


def free_port() -> int:
    """A closed connection holds it for a minute, against all but a server that asks for it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
        return int(probe.getsockname()[1])


class Server:
    """`quizbank serve`, in a process group of its own. Use it in a `with`."""

    def __init__(
        self,
        command: Sequence[str | Path] = (sys.executable, ROOT / "manage.py"),
        *,
        env: Mapping[str, str] | None = None,
        options: Sequence[str] = (),
    ) -> None:
        self.port = free_port()
        self._command = [*command, "serve", *options, "--port", str(self.port)]
        self._env = os.environ | dict(env or {})

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command,
            env=self._env,
            cwd=tempfile.gettempdir(),
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        # However this process ends, the pipe closes and the watchdog takes the server down.
        self._watchdog = subprocess.Popen(
            ["sh", "-c", f"read -r _; kill -s KILL -- -{self.process.pid}"],
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.wait_until_it_answers()

    def wait_until_it_answers(self) -> None:
        give_up = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < give_up:
            with contextlib.suppress(OSError), contextlib.closing(Client(self.port)) as client:
                if client.get("/healthz").status == 200:
                    return
            time.sleep(0.03)
        self.kill()
        raise RuntimeError("the server did not start")

    def kill(self) -> None:
        """SIGKILL the server and its workers, as a crash would."""
        if self._watchdog.returncode is None:
            self._watchdog.communicate()
        self.process.wait()

    def cpu_ms(self) -> float:
        """CPU time so far, of all the server's processes, those that have ended included."""
        stats = (path.joinpath("stat").read_text() for path in _family(self.process.pid))
        ticks = sum(int(n) for stat in stats for n in stat.rsplit(")", 1)[1].split()[11:15])
        return 1000 * ticks / os.sysconf("SC_CLK_TCK")

    def pss_mib(self) -> float:
        rollups = (path.joinpath("smaps_rollup").read_text() for path in _family(self.process.pid))
        return sum(int(text.split("\nPss:")[1].split()[0]) for text in rollups) / 1024


def _family(pid: int) -> Iterator[Path]:
    process = Path(f"/proc/{pid}")
    yield process
    for children in process.glob("task/*/children"):
        for child in children.read_text().split():
            yield from _family(int(child))


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes  # as sent, perhaps compressed

    @property
    def text(self) -> str:
        zipped = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Client:
    """One browser's connection and cookies."""

    def __init__(self, port: int, cookies: Mapping[str, str] | None = None) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = dict(cookies or {})

    def close(self) -> None:
        self.connection.close()

    def get(self, url: str) -> Reply:
        return self.send("GET", url)

    def post(self, url: str, form: Mapping[str, Any], *, htmx: bool = False) -> Reply:
        body = urlencode({**form, "csrfmiddlewaretoken": self.cookies.get("csrftoken", "")}, True)
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", url, body, headers | ({"HX-Request": "true"} if htmx else {}))

    def send(
        self,
        method: str,
        url: str,
        body: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        sent = {"Cookie": cookies, "Accept-Encoding": "gzip", **(headers or {})}
        try:
            self.connection.request(method, url, body, sent)
            response = self.connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        except (OSError, http.client.HTTPException):
            self.close()  # the next request connects afresh
            raise
        for cookie in reply.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.split(";")[0].strip().partition("=")
            self.cookies[name] = value
        return reply


def signed_in_cookies(user: Any) -> dict[str, str]:
    """The cookies of a browser in which this person has signed in."""
    from django.test import Client as InProcessClient
    from django.utils.crypto import get_random_string

    client = InProcessClient()
    client.force_login(user)
    return {"sessionid": client.cookies["sessionid"].value, "csrftoken": get_random_string(32)}
