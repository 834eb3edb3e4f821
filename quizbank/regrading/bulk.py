"""Statements over many rows, made ready before the write lock is taken.

The ORM would spend seconds on building them inside the transaction, while every save waited.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db import connection, connections
from django.db.models import Field, Model

Rows = Iterable[Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Statement:
    sql: str
    rows: list[list[Any]]

    def run(self) -> bool:
        """Whether every row found its place."""
        if not self.rows:
            return True
        with connection.cursor() as cursor:
            cursor.executemany(self.sql, self.rows)
            return bool(cursor.rowcount == len(self.rows))


def insert(model: type[Model], names: Sequence[str], rows: Rows) -> Statement:
    table, columns, values = _prepare(model, names, rows)
    places = ", ".join(["%s"] * len(columns))
    return Statement(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({places})", values)


def update(model: type[Model], names: Sequence[str], where: Sequence[str], rows: Rows) -> Statement:
    """Each row holds the new values for `names`, then those by which to find it."""
    table, columns, values = _prepare(model, [*names, *where], rows)
    pairs = [f"{column} = %s" for column in columns]
    changes, conditions = ", ".join(pairs[: len(names)]), " AND ".join(pairs[len(names) :])
    return Statement(f"UPDATE {table} SET {changes} WHERE {conditions}", values)


def _prepare(
    model: type[Model], names: Sequence[str], rows: Rows
) -> tuple[str, list[str], list[list[Any]]]:
    database = connections["default"]
    fields = [cast(Field, model._meta.get_field(name)) for name in names]
    preparers = [getattr(field, "target_field", field).get_db_prep_save for field in fields]
    values = [
        [prepare(value, database) for prepare, value in zip(preparers, row, strict=True)]
        for row in rows
    ]
    quote = database.ops.quote_name
    return quote(model._meta.db_table), [quote(str(field.column)) for field in fields], values
