"""The limits on a template's work, and the meter that enforces them."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Protocol

from .errors import ExpressionError, LimitError

MAX_STEPS = 1_000_000
MAX_SOURCE = 10_000
MAX_SYNTAX_DEPTH = 60
MAX_ITEMS = 10_000
MAX_NESTING = 8
MAX_STRING = 10_000
MAX_DIGITS = 100
MAX_ARRAY_DIGITS = 18
MAX_LIBRARY_ITEMS = 1_000
MAX_LIBRARY_SECONDS = 0.4

Draw = Callable[[Random], Any]


class Sampler(Protocol):
    def give(self, draw: Draw, shape: list[int]) -> Any:
        """The value of the next sampler call, which asks for `shape`. `draw` makes a fresh one."""


class Run:
    """The meter and working memory of one draw or one render."""

    __slots__ = ("library_seconds", "loop_values", "sampler", "steps")

    def __init__(self, sampler: Sampler | None = None) -> None:
        self.sampler = sampler
        self.steps = 0
        self.library_seconds = 0.0
        self.loop_values: dict[object, Any] = {}

    def charge(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise LimitError(
                f"This takes too much work (over {MAX_STEPS:,} steps). "
                "Use smaller lists or fewer loops."
            )

    def charge_time(self, seconds: float) -> None:
        """A backstop for library calls whose cost does not follow their arguments' size."""
        # One slow call is forgiven: it may be paying for an import.
        self.library_seconds += min(seconds, MAX_LIBRARY_SECONDS * 0.6)
        if self.library_seconds > MAX_LIBRARY_SECONDS:
            raise LimitError("This takes too much work. Call slow functions less often.")


Scope = Mapping[str, Any]
Code = Callable[[Scope, Run], Any]  # a compiled expression


def check_items(count: int) -> None:
    if count > MAX_ITEMS:
        raise ExpressionError(f"This value is too large: the limit is {MAX_ITEMS:,} items.")


def check_characters(count: int) -> None:
    if count > MAX_STRING:
        raise ExpressionError(f"This string is too long: the limit is {MAX_STRING:,} characters.")
