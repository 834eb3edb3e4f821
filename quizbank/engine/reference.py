"""The instructors' reference: every sampler, function and figure, from its docstring."""

import inspect
from dataclasses import dataclass
from functools import cache

from .expressions.functions import FUNCTIONS
from .expressions.functions.registry import Function


@dataclass(frozen=True)
class Example:
    source: str
    result: str


@dataclass(frozen=True)
class Entry:
    """One function. `summary` and `body` are plain text with `code` in backticks."""

    name: str
    group: str
    signature: str
    summary: str
    body: str
    examples: tuple[Example, ...]


def entries() -> list[Entry]:
    """Every entry, with those of a group together and the samplers first."""
    return list(_entries())


@cache
def _entries() -> tuple[Entry, ...]:
    groups = list(dict.fromkeys(function.group for function in FUNCTIONS.values()))
    ordered = sorted(FUNCTIONS.values(), key=lambda function: groups.index(function.group))
    return tuple(map(_entry, ordered))


def _entry(function: Function) -> Entry:
    import doctest  # it brings in unittest and pdb, which a server need not hold

    pieces = doctest.DocTestParser().parse(inspect.getdoc(function.python) or "")
    words = "".join(piece for piece in pieces if isinstance(piece, str))
    summary, _, body = words.strip().partition("\n\n")
    examples = tuple(
        Example(piece.source.strip(), piece.want.strip())
        for piece in pieces
        if isinstance(piece, doctest.Example)
    )
    return Entry(
        function.name, function.group, function.usage, " ".join(summary.split()), body, examples
    )
