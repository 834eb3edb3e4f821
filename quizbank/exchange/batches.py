from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

ROWS_A_QUERY = 1000


def in_batches(rows: QuerySet) -> Iterator[Any]:
    """Models, or tuples that start with the id, in the order of their ids.

    Unlike `iterator()`, it leaves no cursor open while a slow download takes the rows.
    """
    batch = list(rows.order_by("pk")[:ROWS_A_QUERY])
    yield from batch
    while len(batch) == ROWS_A_QUERY:
        last = batch[-1][0] if isinstance(batch[-1], tuple) else batch[-1].pk
        batch = list(rows.order_by("pk").filter(pk__gt=last)[:ROWS_A_QUERY])
        yield from batch
