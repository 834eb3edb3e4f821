"""Reading a row by its key and writing it, for the requests that students make all the time.

The ORM spends about eight times as long building such a statement as the database spends running
it. These build theirs once from the model. They send no signals, and know no relations.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from quizbank.site.batching import batched

M = TypeVar("M", bound=Model)

ROWS_A_STATEMENT = 200
_STORED_AS_IS = {"ForeignKey": int, "PositiveSmallIntegerField": int, "BooleanField": bool}


class _Table:
    def __init__(self, model: type[Model]) -> None:
        database, meta = connections[DEFAULT_DB_ALIAS], model._meta
        quote = database.ops.quote_name
        fields: Sequence[Field] = meta.concrete_fields
        self.name, self.key = quote(meta.db_table), meta.pk
        self.fields = {field.attname: field for field in fields}
        self.columns = {field.attname: quote(field.column or "") for field in fields}
        self.by_key = f"WHERE {self.columns[self.key.attname]} = %s"
        self.select = f"SELECT {', '.join(self.columns.values())} FROM {self.name} {self.by_key}"
        self.converters = [
            (place, convert, column)
            for place, column in enumerate(field.get_col(meta.db_table) for field in fields)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]
        self.written = [
            (field, _STORED_AS_IS.get(field.get_internal_type()))
            for field in fields
            if field is not meta.auto_field
        ]
        self.names = ", ".join(self.columns[field.attname] for field, _ in self.written)

    def insert(self, count: int) -> str:
        blanks = ", ".join([f"({', '.join(['%s'] * len(self.written))})"] * count)
        key = self.columns[self.key.attname]
        return f"INSERT INTO {self.name} ({self.names}) VALUES {blanks} RETURNING {key}"

    def values_of(self, row: Model, database: BaseDatabaseWrapper) -> list[Any]:
        return [
            value if value is None or type(value) is as_is else f.get_db_prep_save(value, database)
            for f, as_is in self.written
            for value in [getattr(row, f.attname)]
        ]


_table = cache(_Table)


def fetch(model: type[M], key: int | str, *, lock: bool = False) -> M | None:
    """`lock` holds the row until the transaction ends, as SQLite's single writer does anyway."""
    database, table = connections[DEFAULT_DB_ALIAS], _table(model)
    if isinstance(key, int) and key.bit_length() > 63:
        return None
    ending = " FOR UPDATE" if lock and database.features.has_select_for_update else ""
    with database.cursor() as cursor:
        cursor.execute(table.select + ending, [key])
        found = cursor.fetchone()
    if found is None:
        return None
    values = list(found)
    for place, convert, column in table.converters:
        values[place] = convert(values[place], column, database)
    return model.from_db(DEFAULT_DB_ALIAS, list(table.fields), values)


def insert(row: M) -> M:
    """Save a new row, and give it its automatic id."""
    insert_all(type(row), [row])
    return row


def insert_all(model: type[M], new_rows: Sequence[M]) -> None:
    """Save new rows, and give them their ids. One statement takes many, to keep the lock brief."""
    database, table = connections[DEFAULT_DB_ALIAS], _table(model)
    for batch in batched(new_rows, ROWS_A_STATEMENT):
        values = [value for row in batch for value in table.values_of(row, database)]
        with database.cursor() as cursor:
            cursor.execute(table.insert(len(batch)), values)
            keys = cursor.fetchall()
        for row, (key,) in zip(batch, sorted(keys), strict=True):
            row.pk, row._state.adding, row._state.db = key, False, DEFAULT_DB_ALIAS


def update(row: Model, changes: Mapping[str, Any], **expected: Any) -> bool:
    """Write `changes` to the stored row and to `row`, if the stored row has the expected values."""
    database, table = connections[DEFAULT_DB_ALIAS], _table(type(row))
    assignments = ", ".join(f"{table.columns[name]} = %s" for name in changes)
    conditions = "".join(f" AND {table.columns[name]} = %s" for name in expected)
    pairs = [*changes.items(), (table.key.attname, row.pk), *expected.items()]
    values = [table.fields[name].get_db_prep_save(value, database) for name, value in pairs]
    with database.cursor() as cursor:
        cursor.execute(f"UPDATE {table.name} SET {assignments} {table.by_key}{conditions}", values)
        if not cursor.rowcount:
            return False
    for name, value in changes.items():
        setattr(row, name, value)
    return True


def claim(row: Any, **changes: Any) -> bool:
    """Write to a row that has a `revision`, unless someone else has since `row` was read."""
    return update(row, {**changes, "revision": row.revision + 1}, revision=row.revision)
