"""Statements over many rows, made ready before the write lock is taken.

The ORM would spend seconds on building them inside the transaction, while every save waited.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from quizbank.site.sql.tables import database, table_of

Rows = Iterable[Sequence[Any]]


@dataclass(frozen=True, slots=True)
class Statement:
    sql: str
    rows: list[list[Any]]

    def run(self) -> bool:
        """Whether every row found its place."""
        if not self.rows:
            return True
        with database().cursor() as cursor:
            cursor.executemany(self.sql, self.rows)
            return bool(cursor.rowcount == len(self.rows))


def insert(model: type[Model], names: Sequence[str], rows: Rows) -> Statement:
    table = table_of(model)
    return Statement(table.insert(names), table.stored(names, rows, database()))


def update(model: type[Model], names: Sequence[str], where: Sequence[str], rows: Rows) -> Statement:
    """Each row holds the new values for `names`, then those by which to find it."""
    table = table_of(model)
    return Statement(table.update(names, where), table.stored([*names, *where], rows, database()))
