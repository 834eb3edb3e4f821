"""Paths of views, for pages that link to many."""

import sys
from functools import cache, lru_cache

from django.urls import reverse


def path_to(view: str, *args: object) -> str:
    """What `reverse` gives, without working the pattern out each time."""
    if all(type(arg) is int for arg in args):
        return _with_blanks(view, len(args)) % args
    return _reversed(view, *map(str, args))


@lru_cache(maxsize=1024)
def _reversed(view: str, *args: str) -> str:
    return reverse(view, args=args)


@cache
def _with_blanks(view: str, count: int) -> str:
    path = reverse(view, args=[sys.maxsize] * count)
    return path.replace("%", "%%").replace(str(sys.maxsize), "%d")
