from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from django.db.models import QuerySet

ROWS_A_QUERY = 1000
T = TypeVar("T")


def batched(values: Iterable[T], size: int) -> Iterator[list[T]]:
    """Lists of `size` values, the last perhaps shorter. Python 3.11 has no `itertools.batched`."""
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch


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
