from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(values: Iterable[T], size: int) -> Iterator[list[T]]:
    """Lists of `size` values, the last perhaps shorter. Python 3.11 has no `itertools.batched`."""
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch
