"""Variants that this process has just worked on.

The paper follows the start, and the review follows grading, so half of the engine's work would
otherwise be done twice. Entries are found by their content, so none can be out of date.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from quizbank import engine
from quizbank.answers.models import ServedVariant
from quizbank.site.memo import fresh_for

Marks = tuple[engine.Mark, ...]


@dataclass(slots=True)
class _Held:
    variant: engine.Variant | None = None
    marked: tuple[Mapping[str, str], Marks] | None = None


@fresh_for(seconds=60)
def _places() -> Callable[[int, str], _Held]:
    return lru_cache(maxsize=400)(lambda version_id, record: _Held())


def _held(served: ServedVariant) -> _Held:
    return _places()(served.version_id, json.dumps(served.record, sort_keys=True))


def remember(served: ServedVariant, variant: engine.Variant) -> None:
    _held(served).variant = variant


def as_served(served: ServedVariant) -> engine.Variant:
    """The variant for the paper. A repair does not change it."""
    return served.as_served() if served.original else variant_of(served)


def variant_of(served: ServedVariant) -> engine.Variant:
    held = _held(served)
    variant = held.variant = held.variant or served.reopen()
    return variant


def marks_of(served: ServedVariant, typed: Mapping[str, str]) -> Marks:
    held = _held(served)
    marked = held.marked
    if marked is None or marked[0] != typed:
        marked = held.marked = typed, engine.mark(variant_of(served), typed)
    return marked[1]
