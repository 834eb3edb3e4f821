"""Queries that a whole exam hall makes, written with the ORM but compiled only once.

Building and compiling a query costs several times as much as running it. Django has no public way
to keep the result: `raw` takes the SQL, but cannot fill in related rows.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

from quizbank.site.sql.tables import could_be_stored, database, reader

M = TypeVar("M", bound=Model)

_FIRST_STAND_IN = -1_000_001  # for an id, while a query is compiled


class Compiled(Generic[M]):
    def __init__(self, build: Callable[..., QuerySet[M]], count: int) -> None:
        self.build = build
        self.stand_ins = range(_FIRST_STAND_IN, _FIRST_STAND_IN - count, -1)
        queryset = build(*self.stand_ins)
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        if not all(stand_in in self.params for stand_in in self.stand_ins):
            raise TypeError(f"{build.__name__} must filter by each of its ids, unchanged.")
        columns = [column for column, *_ in compiler.select]
        own = compiler.klass_info["select_fields"]
        self.model, self.own = queryset.model, slice(own[0], own[-1] + 1)
        self.names = [column.target.attname for column in columns[self.own]]
        self.read = reader(columns)
        # The stubs describe a later Django, which takes one more argument.
        self.related = get_related_populators(  # type: ignore[call-arg]
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def run(self, ids: tuple[int, ...]) -> list[M]:
        connection, given = database(), dict(zip(self.stand_ins, ids, strict=True))
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [given.get(param, param) for param in self.params])
            rows = [self.read(row, connection) for row in cursor.fetchall()]
        found = []
        for row in rows:
            found.append(self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own]))
            for relation in self.related:
                relation.populate(row, found[-1])
        return found


def by_ids(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Decorates a function of ids. It then gives the rows, rather than the query.

    The function runs once, so it may only filter by its ids: no clock, no branch, no annotation.
    """

    @cache
    def compiled(count: int) -> Compiled[M]:
        return Compiled(build, count)

    @wraps(build)
    def run(*ids: int) -> list[M]:
        return compiled(len(ids)).run(ids) if all(map(could_be_stored, ids)) else []

    return run
