"""Reading a row by its key and writing it, for the requests that students make all the time.

The ORM spends about eight times as long building such a statement as the database spends running
it. These know no relations: set a foreign key's `_id`, or give it a row that is already saved.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Model

from quizbank.site.batching import batched
from quizbank.site.sql.tables import could_be_stored, database, table_of

M = TypeVar("M", bound=Model)

ROWS_A_STATEMENT = 200


def fetch(model: type[M], key: int | str, *, lock: bool = False) -> M | None:
    """`lock` holds the row until the transaction ends, as SQLite's single writer does anyway."""
    if not could_be_stored(key):
        return None
    connection, table = database(), table_of(model)
    ending = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(table.select + ending, [key])
        found = cursor.fetchone()
    if found is None:
        return None
    return model.from_db(DEFAULT_DB_ALIAS, table.names, table.read(found, connection))


def insert(row: M) -> M:
    """Save a new row, and give it its automatic id."""
    insert_all(type(row), [row])
    return row


def insert_all(model: type[M], new_rows: Sequence[M]) -> None:
    """Save new rows, and give them their ids. One statement takes many, to keep the lock brief."""
    connection, table = database(), table_of(model)
    names = table.given_names
    for batch in batched(new_rows, ROWS_A_STATEMENT):
        given = [[getattr(row, name) for name in names] for row in batch]
        stored = table.stored(names, given, connection)
        with connection.cursor() as cursor:
            statement = table.insert(names, len(batch)) + table.returning_key
            cursor.execute(statement, [value for values in stored for value in values])
            keys = cursor.fetchall()
        # Ids rise from row to row, but neither database promises to return them in order.
        for row, (key,) in zip(batch, sorted(keys), strict=True):
            row.pk, row._state.adding, row._state.db = key, False, DEFAULT_DB_ALIAS


def update(row: Model, changes: Mapping[str, Any], **expected: Any) -> bool:
    """Write `changes` to the stored row and to `row`, if the stored row has the expected values."""
    connection, table = database(), table_of(type(row))
    where = {table.key: row.pk, **expected}
    [values] = table.stored([*changes, *where], [[*changes.values(), *where.values()]], connection)
    with connection.cursor() as cursor:
        cursor.execute(table.update(changes, where), values)
        if not cursor.rowcount:
            return False
    for name, value in changes.items():
        setattr(row, name, value)
    return True


def claim(row: Any, **changes: Any) -> bool:
    """Write to a row that has a `revision`, unless someone else has since `row` was read."""
    return update(row, {**changes, "revision": row.revision + 1}, revision=row.revision)


@contextmanager
def holding(row: Model) -> Iterator[None]:
    """A transaction in which `row` is fresh and locked, so that every claim succeeds."""
    with transaction.atomic():
        row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update())
        yield
