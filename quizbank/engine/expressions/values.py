"""What a value may be, and the checks that keep every value small and finite.

Values are ints, floats, bools, strings, None, lists of values, numpy arrays of numbers, tables
and figures. None is ever changed once made, so they can be shared freely.
"""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from ..figures import Figure
from .errors import ExpressionError
from .meter import (
    MAX_ARRAY_DIGITS,
    MAX_DIGITS,
    MAX_ITEMS,
    MAX_NESTING,
    check_characters,
    check_items,
)

NUMBERS = frozenset({int, float, bool})
_INTEGER_BOUND = 10**MAX_DIGITS
_ARRAY_BOUND = 10**MAX_ARRAY_DIGITS
_CHARACTERS_PER_ITEM = 10


@dataclass(frozen=True)
class Table:
    """Rows of cells, each a line of Markdown."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    row_headers: bool


def describe(value: Any) -> str:
    """What kind of thing a value is, for messages."""
    if isinstance(value, np.ndarray):
        if value.ndim == 1:
            return f"an array of {len(value)}"
        return f"a {' × '.join(map(str, value.shape))} matrix"
    kinds = {bool: "true or false", str: "a string", list: "a list", Table: "a table"}
    kinds |= {int: "a number", float: "a number", Figure: "a figure"}
    return kinds.get(type(value), "nothing")


def too_large() -> ExpressionError:
    return ExpressionError(f"This number is too large: the limit is {MAX_DIGITS} digits.")


def bounded(number: Any) -> Any:
    if -_INTEGER_BOUND < number < _INTEGER_BOUND:
        return number
    if isinstance(number, float) and not math.isfinite(number):
        raise ExpressionError("The result is not a finite number.")
    raise too_large()


def weigh(value: Any, depth: int = 0) -> int:
    """How many items a value holds, counting a shared list each time that it appears."""
    kind = type(value)
    if kind is list:
        if depth >= MAX_NESTING:
            raise ExpressionError(f"Lists can be nested at most {MAX_NESTING} deep.")
        total = len(value)
        for item in value:
            if type(item) not in NUMBERS:
                total += weigh(item, depth + 1)
                if total > MAX_ITEMS:
                    break
    elif kind is np.ndarray:
        total = value.size or math.prod(length or 1 for length in value.shape)
    elif kind is str:
        check_characters(len(value))
        return len(value) // _CHARACTERS_PER_ITEM
    elif kind is Table:
        total = sum(1 + weigh(cell) for row in (value.header, *value.rows) for cell in row)
    else:
        return len(value.svg) // 100 if kind is Figure else 0
    check_items(total)
    return total


def admit(value: Any) -> Any:
    """Turn what Python or numpy gave into a value of the language."""
    kind = type(value)
    if kind in NUMBERS:
        return bounded(value)
    if kind is list or kind is tuple:
        check_items(len(value))
        return [admit(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        if value.ndim == 0 or value.dtype.kind not in "bif":
            return admit(value.tolist())
        if value.dtype.kind == "f" and value.size:
            bounded(float(np.abs(value).max()))
        return value
    if value is None or isinstance(value, str | Table | Figure):
        return value
    if isinstance(value, Real):
        return bounded(float(value))
    raise ExpressionError("The result is not a real number.")


def number(value: Any) -> Any:
    if type(value) in NUMBERS:
        return value
    advice = " Helpers such as `fraction` only show a number." if type(value) is str else ""
    raise ExpressionError(f"A number is needed here, not {describe(value)}.{advice}")


def whole(value: Any, role: str) -> int:
    """An int, from a number that is whole apart from noise."""
    if type(value) is int:
        return value
    if type(value) in NUMBERS and math.isclose(value, round(value), rel_tol=1e-12):
        return round(value)
    found = value if type(value) is float else describe(value)
    raise ExpressionError(f"{role} must be a whole number, not {found}.")


def items(value: Any) -> list[Any]:
    """What a loop over a value visits: a matrix gives its rows."""
    if type(value) is list:
        return value
    if type(value) is np.ndarray:
        return value.tolist() if value.ndim == 1 else list(value)
    if type(value) is str:
        return list(value)
    raise ExpressionError(f"A list or an array is needed here, not {describe(value)}.")


def leaves(value: Any) -> list[Any]:
    """Every item of a nested list or a matrix, in reading order."""
    if type(value) is np.ndarray:
        return value.ravel().tolist()
    if type(value) is not list:
        return [value]
    if NUMBERS.issuperset(map(type, value)):
        return value
    return [leaf for item in value for leaf in leaves(item)]


def as_array(value: Any) -> np.ndarray:
    if type(value) is np.ndarray:
        return value
    for leaf in leaves(value):
        if type(leaf) not in NUMBERS:
            raise ExpressionError(f"An array can hold only numbers, not {describe(leaf)}.")
        if type(leaf) is int and abs(leaf) >= _ARRAY_BOUND:
            raise ExpressionError(
                f"Whole numbers in an array can have at most {MAX_ARRAY_DIGITS} digits."
            )
    try:
        array = np.array(value)
    except ValueError:
        raise ExpressionError("The rows of a matrix must all have the same length.") from None
    if array.ndim > MAX_NESTING:
        raise ExpressionError(f"Arrays can be nested at most {MAX_NESTING} deep.")
    return array


def truth(value: Any) -> bool:
    if type(value) is np.ndarray:
        raise ExpressionError(
            "An array is neither true nor false. Wrap the condition in `all(...)` or `any(...)`."
        )
    return bool(value)
