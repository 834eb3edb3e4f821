"""Making once what would be the same each time, such as a pool of values to choose from."""

from functools import lru_cache
from typing import Any

import numpy as np

from .errors import ExpressionError
from .meter import Code, Run, Scope
from .values import NUMBERS, admit, weigh

MOST_ITEMS_KEPT = 2_000
_NATIVE = NUMBERS | {str, list, np.ndarray}


def once(code: Code) -> Code:
    """Later runs are charged what the first was, so the limits never depend on what came before."""
    kept: tuple[Any, int] | None = None

    def remembered(scope: Scope, run: Run) -> Any:
        nonlocal kept
        if kept:
            run.charge(kept[1])
            return kept[0]
        before = run.steps
        value = code(scope, run)
        if weigh(value) <= MOST_ITEMS_KEPT:
            kept = value, run.steps - before
        return value

    return remembered


# The same few names and numbers fill most of a bank, so their code is shared to save memory.
@lru_cache(maxsize=4096, typed=True)
def constant(value: Any) -> Code:
    return lambda scope, run: value


@lru_cache(maxsize=4096)
def variable(name: str) -> Code:
    def read(scope: Scope, run: Run) -> Any:
        try:
            value = scope[name]
        except KeyError:
            raise ExpressionError(f"`{name}` has no value at this point.") from None
        return value if type(value) in _NATIVE else admit(value)

    return read
