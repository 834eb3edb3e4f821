"""A model's statements, and its values on their way to and from the database."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model
from django.db.models.expressions import Col

_STORED_AS_IS: dict[str, type] = {
    **dict.fromkeys(["BigAutoField", "PositiveIntegerField", "PositiveSmallIntegerField"], int),
    **dict.fromkeys(["CharField", "TextField"], str),
    "BooleanField": bool,
    "FloatField": float,
}


def database() -> BaseDatabaseWrapper:
    """This thread's connection. `django.db.connection` would look it up at each use."""
    return connections[DEFAULT_DB_ALIAS]


def could_be_stored(key: int | str) -> bool:
    """An id from a URL can be of any size, and SQLite's driver raises at one past 64 bits."""
    return isinstance(key, str) or key.bit_length() < 64


def reader(columns: Iterable[Col]) -> Callable[[Sequence[Any], BaseDatabaseWrapper], list[Any]]:
    """A function from a fetched row of these columns to the values that their fields hold."""
    steps = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in database().ops.get_db_converters(column)
        + column.get_db_converters(database())
    ]

    def read(row: Sequence[Any], connection: BaseDatabaseWrapper) -> list[Any]:
        values = list(row)
        for place, convert, column in steps:
            values[place] = convert(values[place], column, connection)
        return values

    return read


class ModelSql:
    """A foreign key may be named with its `_id` or without."""

    def __init__(self, model: type[Model]) -> None:
        meta, quote = model._meta, database().ops.quote_name
        fields: Sequence[Field] = meta.concrete_fields
        self.key = meta.pk.attname
        self.names = tuple(field.attname for field in fields)
        self.given_names = tuple(field.attname for field in fields if field is not meta.auto_field)
        self.read = reader(field.get_col(meta.db_table) for field in fields)

        named = {name: field for field in fields for name in (field.name, field.attname)}
        self._name = quote(meta.db_table)
        self._columns = {name: quote(str(field.column)) for name, field in named.items()}
        self._writers = {name: _writer(field) for name, field in named.items()}
        self.select = (
            f"SELECT {self._listed(self.names)} FROM {self._name}"
            f" WHERE {self._columns[self.key]} = %s"
        )
        self.returning_key = f" RETURNING {self._columns[self.key]}"

    def insert(self, names: Sequence[str], count: int = 1) -> str:
        blanks = ", ".join([f"({', '.join(['%s'] * len(names))})"] * count)
        return f"INSERT INTO {self._name} ({self._listed(names)}) VALUES {blanks}"

    def update(self, names: Iterable[str], where: Iterable[str]) -> str:
        changes = ", ".join([f"{self._columns[name]} = %s" for name in names])
        conditions = " AND ".join([f"{self._columns[name]} = %s" for name in where])
        return f"UPDATE {self._name} SET {changes} WHERE {conditions}"

    def stored(
        self, names: Sequence[str], rows: Iterable[Sequence[Any]], connection: BaseDatabaseWrapper
    ) -> list[list[Any]]:
        """Each row of values for these fields, as the database takes them."""
        writers = [self._writers[name] for name in names]
        return [
            [
                value if value is None or type(value) is as_is else prepare(value, connection)
                for (as_is, prepare), value in zip(writers, row, strict=True)
            ]
            for row in rows
        ]

    def _listed(self, names: Iterable[str]) -> str:
        return ", ".join([self._columns[name] for name in names])


def _writer(field: Field) -> tuple[type | None, Callable[..., Any]]:
    """The type of value that needs no preparing, and the function that prepares any other."""
    field = getattr(field, "target_field", field)
    return _STORED_AS_IS.get(field.get_internal_type()), field.get_db_prep_save


table_of = cache(ModelSql)
