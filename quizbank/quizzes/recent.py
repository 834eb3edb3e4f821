"""Variants that this process has just worked on.

The paper follows the start, and the review follows grading, so half of the engine's work would
otherwise be done twice. An entry is used only for an equal record, so none can be out of date.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from quizbank import engine
from quizbank.answers.models import ServedVariant
from quizbank.site.memo import fresh_for


@dataclass(slots=True)
class _Held:
    record: Mapping[str, object]
    variant: engine.Variant


@fresh_for(seconds=60)
def _places() -> Callable[[int, int], list[_Held]]:
    """A place holds one entry or none."""
    return lru_cache(maxsize=200)(lambda variant_id, version_id: [])


def _held(served: ServedVariant) -> _Held:
    for held in _places()(served.pk, served.version_id):
        if held.record == served.record:
            return held
    return remember(served, served.as_served())


def remember(served: ServedVariant, variant: engine.Variant) -> _Held:
    held = _Held(served.record, variant)
    _places()(served.pk, served.version_id)[:] = [held]
    return held


def variant_of(served: ServedVariant) -> engine.Variant:
    """As it was served."""
    return _held(served).variant
