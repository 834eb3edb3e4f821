"""A small server on loopback that signs tokens, and can be told to sign bad ones or to hang."""

import json
import threading
import time
from dataclasses import dataclass
from email.message import Message
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

from quizbank.accounts import outbound

CLIENT_ID = "quizbank"


@cache
def key(name):
    """All have one id, so only the signature tells them apart."""
    return RSAKey.generate_key(2048, {"kid": "k1"})


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: dict
    headers: Message
    body: str

    @property
    def form(self):
        return dict(parse_qsl(self.body))


class Issuer:
    """A subclass answers /a-b/c with its method `on_a_b`: JSON, or (status, headers, body)."""

    host = "127.0.0.1"

    def __init__(self):
        self.calls = []
        self.hangs = False
        self.keys = [key("own").as_dict(private=False)]
        self._released = threading.Event()
        issuer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                path = urlsplit(self.path).path
                call = Call(self.command, path, query_of(self.path), self.headers, body)
                issuer.calls.append(call)
                if issuer.hangs:
                    issuer._released.wait(60)
                    return
                name = path.split("/")[1].replace("-", "_").lstrip(".")
                answer = getattr(issuer, f"on_{name}", lambda _: (404, {}, ""))(call)
                status, headers, content = answer if type(answer) is tuple else (200, {}, answer)
                is_page = isinstance(content, str)
                kind = {"Content-Type": "text/html" if is_page else "application/json"}
                self.send_response(status)
                for header in (kind | headers).items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write((content if is_page else json.dumps(content)).encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://{self.host}:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self._released.set()
        self._server.shutdown()
        self._server.server_close()
        outbound._resting_until.clear()

    def token(self, claims):
        """A claim of None is left out. `signed_with` names a key, or is "nothing"."""
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT_ID, "iat": now, "exp": now + 300} | claims
        signer, kid = claims.pop("signed_with", "own"), claims.pop("kid", "k1")
        claims = {name: value for name, value in claims.items() if value is not None}
        if signer == "nothing":
            payload = jwt.encode({"alg": "RS256"}, claims, key("own")).split(".")[1]
            return f"eyJhbGciOiJub25lIn0.{payload}."
        return jwt.encode({"alg": "RS256", "kid": kid}, claims, key(signer))

    def on_keys(self, _call):
        return {"keys": self.keys}


BAD_TOKENS = {
    "a wrong key": {"signed_with": "a forger's"},
    "an unknown key": {"signed_with": "a forger's", "kid": "k2"},
    "no signature": {"signed_with": "nothing"},
    "a wrong issuer": {"iss": "https://elsewhere.example"},
    "a wrong audience": {"aud": "another client"},
    "a wrong audience that names us": {"aud": "another client", "azp": CLIENT_ID},
    "issued to another of its audience": {"aud": [CLIENT_ID, "other"], "azp": "other"},
    "a wrong nonce": {"nonce": "another"},
    "no nonce": {"nonce": None},
    "expired": {"exp": 1_000_000_000},
    "no expiry": {"exp": None},
    "no subject": {"sub": None},
}
