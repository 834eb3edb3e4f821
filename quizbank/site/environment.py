"""Reading the operator's settings. A message here never repeats a value that holds a password."""

import os
import re
import sqlite3
import warnings
from collections.abc import Callable
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import parseaddr, unquote
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from quizbank.site import data_folder

SHORTEST_KEY = 50
LOCK_SECONDS = 20
OLDEST_SQLITE = (3, 35)  # the first with RETURNING
ENCODE = "Percent-encode any @ : / ? or # in the user name or password."


class SettingError(Exception):
    """Not ImproperlyConfigured, which Django's command line holds back and raises later."""


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "1", "false", "true"):
        raise SettingError(f"{name} must be 1 or 0.")
    return value in ("1", "true")


def data_dir(default: Path) -> Path:
    folder = Path(text("QUIZBANK_DATA_DIR") or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SettingError(f"QUIZBANK_DATA_DIR must be a folder to write in. {error}") from None
    return folder


def secret_key(folder: Path) -> str:
    try:
        key = text("QUIZBANK_SECRET_KEY") or data_folder.secret_key(folder)
    except OSError as error:
        raise SettingError(f"QUIZBANK_DATA_DIR cannot hold the secret key. {error}") from None
    if len(key) < SHORTEST_KEY:
        raise SettingError(
            f"QUIZBANK_SECRET_KEY, or else {folder / 'secret-key'}, needs {SHORTEST_KEY} "
            "characters or more. Make a key with: openssl rand -hex 32"
        )
    return key


def site_url() -> str:
    """Written as a browser writes its Origin header, with which forms are compared."""
    url = text("QUIZBANK_URL").lower().rstrip("/")
    if not url:
        return ""
    found = re.fullmatch(r"(https?)://([a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", url)
    if not found or int(found[3] or 0) > 65535:
        raise SettingError("QUIZBANK_URL must be like https://quiz.example.org, with no path.")
    return url.removesuffix(":443" if found[1] == "https" else ":80")


def proxies() -> list[IPv4Network | IPv6Network]:
    listed = text("QUIZBANK_PROXIES").replace(",", " ").split() or ["127.0.0.1", "::1"]
    try:
        return [ip_network(each) for each in listed]
    except ValueError:
        raise SettingError("QUIZBANK_PROXIES must be like 10.0.0.5,10.0.1.0/24.") from None


def database(folder: Path) -> dict[str, Any]:
    shape = "postgresql://USER:PASSWORD@HOST:5432/NAME"
    found = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / data_folder.DATABASE}
    chosen = _url("DATABASE_URL", environ.Env.db_url_config, shape) or found
    engine = str(chosen.get("ENGINE")).rpartition(".")[2]
    if engine not in ("sqlite3", "postgresql") or chosen["NAME"] in ("", ":memory:"):
        raise SettingError(f"DATABASE_URL must be like {shape}. {ENCODE}")
    return _sqlite(chosen) if engine == "sqlite3" else _postgresql(chosen)


def _sqlite(chosen: dict[str, Any]) -> dict[str, Any]:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SettingError(
            f"Quizbank needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}. "
            "Use a Python with a newer one, or set DATABASE_URL to a PostgreSQL database."
        )
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_SECONDS,
        # Each thread has both caches, and any other thread's write empties that of pages.
        "cached_statements": 40,
        "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;PRAGMA cache_size=-200",
    }
    return chosen | {"CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql(chosen: dict[str, Any]) -> dict[str, Any]:
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise SettingError("DATABASE_URL needs psycopg. Run: pip install 'psycopg[binary,pool]'")
    defaults = {
        "connect_timeout": 5,
        "tcp_user_timeout": 1000 * LOCK_SECONDS,  # for a host that vanishes without a word
    }
    # By default a request waits 30 s for a connection, and the pause between tries to reconnect
    # doubles for five minutes. Giving up early lets the next request try at once.
    pool = {"min_size": 1, "max_size": 16, "timeout": 5, "reconnect_timeout": 4}
    given = chosen.get("OPTIONS", {})
    # Of two values for one parameter the last holds, so the operator can still choose another.
    parameters = f"-c lock_timeout={LOCK_SECONDS}s {given.get('options', '')}".strip()
    options = defaults | given | {"options": parameters, "pool": pool}
    return chosen | {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def email() -> dict[str, Any]:
    """Django's mail settings, or none."""
    chosen = _url("EMAIL_URL", environ.Env.email_url_config, "smtp+tls://USER:PASSWORD@HOST:587")
    if not chosen:
        return {}
    return chosen | {"DEFAULT_FROM_EMAIL": _sender(), "EMAIL_TIMEOUT": 20}


def _sender() -> str:
    """As a mail's header needs it: people do not quote a name that has a comma in it."""
    given = text("QUIZBANK_FROM_EMAIL")
    named = re.fullmatch(r"(.*?)\s*<(.*)>", given)
    name, address = named.groups() if named else parseaddr(given) if "(" in given else ("", given)
    try:
        return str(Address(unquote(name), addr_spec=address.strip()))
    except (ValueError, IndexError, HeaderParseError):
        raise SettingError(
            "EMAIL_URL needs QUIZBANK_FROM_EMAIL, the one address that mail comes from, "
            "like quiz@example.org or Quizbank <quiz@example.org>."
        ) from None


def _url(name: str, read: Callable[[str], dict[str, Any]], shape: str) -> dict[str, Any]:
    url = text(name)
    if not url:
        return {}
    try:
        parts = urlsplit(url)
        # A bare / ? or # in a password pushes the rest of it into places that errors quote.
        if "@" not in parts.path + parts.query and not parts.fragment:
            with warnings.catch_warnings(action="error"):
                return read(url)
    except (ValueError, Warning, environ.ImproperlyConfigured):
        pass
    raise SettingError(f"{name} must be like {shape}. {ENCODE}")
