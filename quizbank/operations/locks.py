"""Keeping commands and servers out of each other's way. A lock ends with its process."""

import contextlib
import fcntl
import os
from collections.abc import Iterator

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

PREPARING = int.from_bytes(b"quizbank")  # names our advisory lock in PostgreSQL


def mark_as_serving() -> None:
    """The workers and their supervisor inherit the lock."""
    lock = os.open(settings.DATA_DIR / "serving.lock", os.O_CREAT | os.O_RDWR, 0o600)
    os.set_inheritable(lock, True)
    try:
        fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        raise CommandError("The site is being restored or moved. Wait for that to end.") from None


@contextlib.contextmanager
def site_stopped() -> Iterator[None]:
    with (settings.DATA_DIR / "serving.lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError("The site is running. Stop it first.") from None
        yield


@contextlib.contextmanager
def preparing_alone() -> Iterator[None]:
    """Wait for any other server that shares this data folder, or this database."""
    with (settings.DATA_DIR / "preparing.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with _database_lock() if connection.vendor == "postgresql" else contextlib.nullcontext():
            yield


@contextlib.contextmanager
def _database_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = 0")  # another server's migration may take a while
        cursor.execute("SELECT pg_advisory_lock(%s)", [PREPARING])
        cursor.execute("RESET lock_timeout")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [PREPARING])
