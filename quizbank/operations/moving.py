"""Moving a site from SQLite to PostgreSQL, in one transaction: all of it arrives, or none.

Rows go across as SQLite stores them, which COPY can read, so no model sees or alters them.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from itertools import zip_longest
from typing import Any
from uuid import UUID

import psycopg
from django.core.management.base import CommandError
from django.db import connection, transaction

from quizbank.operations.backups import migrations_in
from quizbank.operations.preparing import agree_on_key
from quizbank.operations.schema import known_migrations, migrate, refuse_newer
from quizbank.site.logs import in_one_line

_exact_json = json.JSONDecoder(parse_float=Decimal).decode

# By PostgreSQL's type: what SQLite's text means.
MEANINGS: dict[str, Callable[[str], Any]] = {
    "timestamptz": lambda text: datetime.fromisoformat(text + "+00:00"),
    "uuid": UUID,
    "date": date.fromisoformat,
    "numeric": lambda number: Decimal(str(number)),
}


@dataclass(frozen=True)
class MovedTable:
    name: str
    key: str
    types: dict[str, str]  # by column

    @classmethod
    def named(cls, name: str) -> "MovedTable":
        with connection.cursor() as cursor:
            key = connection.introspection.get_primary_key_column(cursor, name)
            cursor.execute(
                "SELECT column_name, udt_name FROM information_schema.columns"
                " WHERE table_schema = current_schema() AND table_name = %s",
                [name],
            )
            return cls(name, str(key), dict(cursor.fetchall()))

    @property
    def columns(self) -> str:
        return ", ".join(f'"{column}"' for column in self.types)

    def rows_in(self, source: sqlite3.Connection) -> sqlite3.Cursor:
        return source.execute(f'SELECT {self.columns} FROM "{self.name}" ORDER BY "{self.key}"')


def move(source: sqlite3.Connection, tell: Callable[[str], object]) -> int:
    """Fill the empty default database from `source`. Gives the number of rows."""
    applied = migrations_in(source)
    refuse_newer(applied)
    if applied != known_migrations():
        raise CommandError("That site is out of date. Serve it once without DATABASE_URL first.")
    if connection.introspection.table_names():
        raise CommandError("The PostgreSQL database is not empty. Make a new one with createdb.")
    try:
        with transaction.atomic():
            migrate()
            return _fill(source, connection.connection, tell)
    except (psycopg.Error, sqlite3.Error) as error:
        raise CommandError(f"Nothing was moved: {in_one_line(error)}") from None


def _fill(
    source: sqlite3.Connection, target: psycopg.Connection, tell: Callable[[str], object]
) -> int:
    tables = [MovedTable.named(name) for name in connection.introspection.table_names()]
    listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    if strange := {name for [name] in source.execute(listed)} - {each.name for each in tables}:
        raise CommandError(f"Nothing was moved: {', '.join(sorted(strange))} is not our table.")
    total = 0
    with _foreign_keys_checked_afterwards(target):
        for table in tables:
            _copy(table, source, target)
            count = verify(table, source, target)
            _continue_ids(table, source, target)
            target.execute(f'ANALYZE "{table.name}"')
            tell(f"{table.name}: {count:,}")
            total += count
    agree_on_key(replace=True)
    return total


@contextlib.contextmanager
def _foreign_keys_checked_afterwards(target: psycopg.Connection) -> Iterator[None]:
    """One join for each key is far quicker than a trigger for each row."""
    target.execute("SET CONSTRAINTS ALL IMMEDIATE")
    keys = target.execute(
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid)"
        " FROM pg_constraint WHERE contype = 'f' AND pg_table_is_visible(conrelid)"
    ).fetchall()
    for table, name, _ in keys:
        target.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    yield
    for table, name, definition in keys:
        target.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


def _copy(table: MovedTable, source: sqlite3.Connection, target: psycopg.Connection) -> None:
    target.execute(f'TRUNCATE "{table.name}"')  # migrating has put rows in a few
    try:
        with target.cursor().copy(f'COPY "{table.name}" ({table.columns}) FROM STDIN') as copy:
            for row in table.rows_in(source):
                copy.write_row(row)
    except psycopg.DataError as error:
        raise CommandError(f"Nothing was moved: in {table.name}, {in_one_line(error)}") from None


def verify(table: MovedTable, source: sqlite3.Connection, target: psycopg.Connection) -> int:
    """Read every value back and compare it with the source. Gives the number of rows."""
    types = list(table.types.values())
    columns = ", ".join(
        f'"{column}"::text' if kind == "jsonb" else f'"{column}"'
        for column, kind in table.types.items()
    )
    bytewise = ' COLLATE "C"' if table.types[table.key] in ("text", "varchar") else ""
    count = 0
    with target.cursor("arrived") as arrived:
        arrived.itersize = 1000
        arrived.execute(f'SELECT {columns} FROM "{table.name}" ORDER BY "{table.key}"{bytewise}')
        for sent, got in zip_longest(table.rows_in(source), arrived):
            count += 1
            if not (sent and got and _same(sent, got, types)):
                raise CommandError(f"Nothing was moved: row {count:,} of {table.name} changed.")
    return count


def _same(sent: tuple[Any, ...], got: tuple[Any, ...], types: list[str]) -> bool:
    for before, after, kind in zip(sent, got, types, strict=True):
        if before == after:
            continue
        if before is None or after is None:
            return False
        if kind == "jsonb":  # which has its own order of keys, and its own way to write a number
            if _exact_json(before) != _exact_json(after):
                return False
        elif kind not in MEANINGS or MEANINGS[kind](before) != after:
            return False
    return True


def _continue_ids(
    table: MovedTable, source: sqlite3.Connection, target: psycopg.Connection
) -> None:
    """From the last id ever given, not the largest left: browsers keep unsent work by id."""
    last = "SELECT seq FROM sqlite_sequence WHERE name = ? AND seq > 0"
    for [last_id] in source.execute(last, [table.name]):
        sequence = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
        target.execute(sequence, [table.name, table.key, last_id])
