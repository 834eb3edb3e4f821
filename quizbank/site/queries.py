"""Queries that a whole exam hall makes, written with the ORM but compiled only once.

Building and compiling a query costs several times as much as running it.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)

_STAND_INS = [-1_000_001, -1_000_002, -1_000_003]  # for the ids, while a query is compiled


class _Compiled(Generic[M]):
    def __init__(self, queryset: QuerySet[M]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        own = compiler.klass_info["select_fields"]
        self.model, self.own = queryset.model, slice(own[0], own[-1] + 1)
        self.names = [column.target.attname for column in columns[self.own]]
        self.converters = list(compiler.get_converters(columns).items())
        # The stubs describe a later Django, which takes one more argument.
        self.related = get_related_populators(  # type: ignore[call-arg]
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def run(self, ids: tuple[int, ...]) -> list[M]:
        database, given = connections[DEFAULT_DB_ALIAS], dict(zip(_STAND_INS, ids, strict=False))
        with database.cursor() as cursor:
            cursor.execute(self.sql, [given.get(param, param) for param in self.params])
            rows = [list(row) for row in cursor.fetchall()]
        found = []
        for row in rows:
            for place, (converters, column) in self.converters:
                for convert in converters:
                    row[place] = convert(row[place], column, database)
            found.append(self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own]))
            for relation in self.related:
                relation.populate(row, found[-1])
        return found


def by_ids(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Decorates a function of up to three ids. It then gives the rows, rather than the query.

    The function runs once, so it may only filter by its ids: no clock, no branch, no annotation.
    """

    @cache
    def compiled(count: int) -> _Compiled[M]:
        return _Compiled(build(*_STAND_INS[:count]))

    @wraps(build)
    def run(*ids: int) -> list[M]:
        return [] if any(each.bit_length() > 63 for each in ids) else compiled(len(ids)).run(ids)

    return run
