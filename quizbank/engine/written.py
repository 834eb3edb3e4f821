"""Showing an author the values of a draw."""

from collections.abc import Iterator
from typing import Any

import numpy as np


def written(value: Any, longest: int = 300) -> str:
    """A drawn value as its author would write it in an expression, cut short if it is long."""
    text = ""
    for piece in _pieces(value):
        text += piece
        if len(text) > longest:
            return f"{text[:longest]}…"
    return text


def _pieces(value: Any) -> Iterator[str]:
    match value:
        case np.ndarray() | np.generic():
            yield from _pieces(value.tolist())
        case list() | tuple():
            yield "["
            for place, item in enumerate(value):
                yield ", " if place else ""
                yield from _pieces(item)
            yield "]"
        case bool() | int():
            yield str(value).lower()
        case float():
            yield f"{value:z.12g}"
        case str():
            yield f'"{value}"'
        case _:
            yield f"(a {type(value).__name__.lower()})"
