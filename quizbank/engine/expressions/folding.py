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
    held: Code | tuple[Any, int] = code  # the value takes the place of the code, which is larger

    def remembered(scope: Scope, run: Run) -> Any:
        nonlocal held
        now = held  # another thread may replace it
        if isinstance(now, tuple):
            run.charge(now[1])
            return now[0]
        before = run.steps
        value = now(scope, run)
        if weigh(value) <= MOST_ITEMS_KEPT:
            held = value, run.steps - before
        return value

    return remembered


# The same few names and numbers fill most of a bank, so their code is shared to save memory.
@lru_cache(maxsize=4096, typed=True)
def constant(value: Any) -> Code:
    return lambda scope, run: value


@lru_cache(maxsize=4096)
def shared(value: Any) -> Any:
    """One copy of a set or tuple of names."""
    return value


@lru_cache(maxsize=4096)
def variable(name: str) -> Code:
    def read(scope: Scope, run: Run) -> Any:
        try:
            value = scope[name]
        except KeyError:
            raise ExpressionError(f"`{name}` has no value at this point.") from None
        return value if type(value) in _NATIVE else admit(value)

    return read
