"""Expressions and texts that know their line, so that a failed draw can point at it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from quizbank.engine.expressions import ExpressionError, LimitError, Run
from quizbank.engine.faults import DrawError, OverBudgetError
from quizbank.engine.text import Text

Scope = Mapping[str, Any]


class Compiled(Protocol):
    names: frozenset[str]
    samples: bool

    def evaluate(self, scope: Scope, run: Run) -> Any: ...


Compiler = Callable[[str, Collection[str]], Compiled]


def _located(error: ExpressionError, line: int) -> DrawError:
    """The same failure, placed in the template whose `line` starts the failing source."""
    kind = OverBudgetError if isinstance(error, LimitError) else DrawError
    return kind(error.message, line + error.line)


def spend(run: Run, steps: int, line: int) -> None:
    """Charge for work that is done outside any expression."""
    try:
        run.charge(steps)
    except LimitError as error:
        raise _located(error, line) from None


@dataclass(frozen=True, slots=True)
class Calculation:
    source: str
    line: int
    expression: Compiled

    @property
    def names(self) -> frozenset[str]:
        return self.expression.names

    def value(self, scope: Scope, run: Run) -> Any:
        try:
            return self.expression.evaluate(scope, run)
        except ExpressionError as error:
            failure = _located(error, self.line)
            failure.values = {name: scope[name] for name in scope if name in self.names}
            raise failure from None

    def holds(self, scope: Scope, run: Run) -> bool:
        """The value of a condition. A number is refused: `x - 1` is rarely meant as a test."""
        value = self.value(scope, run)
        if not isinstance(value, bool | np.bool_):
            raise DrawError(
                f"`{self.source}` must be true or false. Use a comparison, with `all(...)` or "
                "`any(...)` around it if it compares arrays.",
                self.line,
            )
        return bool(value)


@dataclass(frozen=True, slots=True)
class Passage:
    source: str
    line: int
    text: Text

    @property
    def names(self) -> frozenset[str]:
        return frozenset(self.text.names)

    def html(self, scope: Scope, run: Run | None = None, *, inline: bool = False) -> str:
        try:
            return self.text.html(scope, run or Run(), inline=inline)
        except ExpressionError as error:
            raise _located(error, self.line) from None

    def markdown(self, scope: Scope) -> str:
        try:
            return self.text.markdown(scope, Run())
        except ExpressionError as error:
            raise _located(error, self.line) from None
