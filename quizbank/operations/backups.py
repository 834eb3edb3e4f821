"""Copying a SQLite site out while it runs, and back in while it is stopped."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection

from quizbank.operations.schema import Migration, refuse_newer

COMPANIONS = ("-wal", "-shm", "-journal")
STAMP = "%Y-%m-%d-%H%M%S"


def site_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This site is on PostgreSQL. Use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


@contextlib.contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """The database as it is at this moment, whatever is written to it meanwhile."""
    if not file.is_file():
        raise CommandError(f"There is no database at {file}.")
    with contextlib.closing(sqlite3.connect(file, timeout=20)) as source:
        try:
            source.execute("BEGIN")
            applied = migrations_in(source)
        except sqlite3.DatabaseError as error:
            raise CommandError(f"Cannot read {file} as a Quizbank database: {error}.") from None
        if ("bank", "0001_initial") not in applied:
            raise CommandError(f"{file} is not a Quizbank database.")
        yield source


def migrations_in(source: sqlite3.Connection) -> set[Migration]:
    return set(source.execute("SELECT app, name FROM django_migrations"))


def back_up(site: Path, target: Path) -> None:
    """The target appears only once it is whole, checked and on the disk."""
    if target.exists():
        raise CommandError(f"{target} exists already. Choose another name.")
    with reading(site) as source, _checked_copy(source, target.parent) as copy:
        target.touch(0o600, exist_ok=False)  # of two racing backups, one gets the name
        copy.replace(target)
        _flush(target.parent)


def restore(backup: Path, site: Path, now: datetime) -> Path | None:
    """Gives the folder that now holds the replaced database, if there was one."""
    if site.exists() and backup.exists() and backup.samefile(site):
        raise CommandError("That is the site's own database, not a backup.")
    with reading(backup) as source, _checked_copy(source, site.parent) as copy:
        refuse_newer(migrations_in(source))
        # A log left by a crash would be replayed into the restored file, so it moves out too.
        files = [site.with_name(site.name + ending) for ending in ("", *COMPANIONS)]
        old, aside = [file for file in files if file.exists()], None
        if old:
            aside = Path(tempfile.mkdtemp(prefix=f"replaced-{now:{STAMP}}-", dir=site.parent))
            for file in old:
                file.rename(aside / file.name)
            _flush(aside)
            _flush(site.parent)
        copy.rename(site)
        _flush(site.parent)
    return aside


@contextlib.contextmanager
def _checked_copy(source: sqlite3.Connection, folder: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as scratch:
            file = Path(scratch) / "copy"
            file.touch(0o600)
            with contextlib.closing(sqlite3.connect(file)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
                [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(f"the database is damaged ({verdict})")
            _flush(file)
            yield file
    except (OSError, sqlite3.DatabaseError) as error:
        raise CommandError(f"No copy could be made in {folder}: {error}") from None


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
