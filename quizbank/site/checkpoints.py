"""Moves SQLite's write-ahead log into the database while nobody can write.

SQLite's own checkpoints run beside writers. Before 3.51.3, one that starts just as a writer
restarts the log can lose committed data: https://sqlite.org/wal.html#walresetbug
So they are turned off, and each process that opens the database watches the log instead.
"""

import logging
import os
import sqlite3
import threading
import time
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from quizbank.site.environment import LOCK_SECONDS

SHORT_LOG_BYTES = 4 * 2**20  # about SQLite's own threshold
KEPT_LOG_BYTES = 64 * 2**20  # a commit costs less when it overwrites the file than when it grows it
PAUSE_SECONDS = 1

log = logging.getLogger(__name__)


def take_over(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA wal_autocheckpoint=0")
        connection.connection.execute(f"PRAGMA journal_size_limit={KEPT_LOG_BYTES}")
        _start_watching(Path(connection.settings_dict["NAME"]).resolve(), os.getpid())


def checkpoint(database: Path) -> None:
    """`wal_checkpoint(FULL)` would not do: when it cannot get the lock, it goes on without."""
    with _opened(database) as holder, _opened(database) as mover:
        holder.execute("BEGIN IMMEDIATE")
        mover.execute("PRAGMA synchronous=FULL")
        mover.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _opened(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", LOCK_SECONDS, uri=True))


@cache
def _start_watching(database: Path, _process: int) -> None:
    threading.Thread(target=_watch, args=[database], name="checkpoints", daemon=True).start()


def _watch(database: Path) -> None:
    moved_at = 0
    while True:
        time.sleep(PAUSE_SECONDS)
        try:
            written = Path(f"{database}-wal").stat()
            if written.st_size > SHORT_LOG_BYTES and written.st_mtime_ns != moved_at:
                moved_at = written.st_mtime_ns
                checkpoint(database)
        except FileNotFoundError:
            pass  # the last connection to close has moved the log and removed it
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                log.warning("A checkpoint failed and will be tried again: %s", error)
