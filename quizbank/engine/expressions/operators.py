"""Arithmetic, comparison and indexing.

Arrays go through the same Python functions as single numbers, element by element. That is quick
at the sizes of a question, and leaves no room for numpy's silent overflow.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .errors import ExpressionError
from .meter import MAX_DIGITS, MAX_NESTING, Run, check_characters, check_items
from .noise import cancel, close, denoise
from .values import NUMBERS, as_array, bounded, describe, items, too_large, weigh, whole

Operation = Callable[[Any, Any], Any]
_ARRAY_STEPS = 20
_STEPS_PER_ELEMENT = 3


def add(a: Any, b: Any) -> Any:
    return cancel(bounded(a + b), a)


def subtract(a: Any, b: Any) -> Any:
    return cancel(bounded(a - b), a)


def multiply(a: Any, b: Any) -> Any:
    return bounded(a * b)


def divide(a: Any, b: Any) -> float:
    if b == 0:
        raise ExpressionError("This divides by zero. Add a `require` condition to rule that out.")
    return bounded(a / b)


def floor_divide(a: Any, b: Any) -> int:
    quotient = divide(a, b)
    return a // b if type(a) is type(b) is int else math.floor(denoise(quotient))


def remainder(a: Any, b: Any) -> Any:
    return subtract(a, b * floor_divide(a, b))


def power(base: Any, exponent: Any) -> Any:
    if base == 0:
        return divide(1, base) if exponent < 0 else base**exponent
    if exponent * math.log10(abs(base)) > MAX_DIGITS:
        raise too_large()
    if base < 0:
        exponent = whole(exponent, "The power of a negative number")
    return bounded(base**exponent)


def both(a: Any, b: Any) -> bool:
    return _flag(a) & _flag(b)


def either(a: Any, b: Any) -> bool:
    return _flag(a) | _flag(b)


def _flag(value: Any) -> bool:
    if type(value) is not bool:
        raise ExpressionError("`&` and `|` join conditions, each in brackets: `(x > 0) & (x < 5)`.")
    return value


ARITHMETIC: dict[str, Operation] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "//": floor_divide,
    "%": remainder,
    "**": power,
    "&": both,
    "|": either,
}
COMPARISONS: dict[str, Operation] = {
    "==": close,
    "!=": lambda a, b: not close(a, b),
    "<": lambda a, b: a < b and not close(a, b),
    ">": lambda a, b: a > b and not close(a, b),
    "<=": lambda a, b: a <= b or close(a, b),
    ">=": lambda a, b: a >= b or close(a, b),
}


def elementwise(function: Callable[..., Any], *operands: Any) -> Any:
    """Apply a function of numbers across arrays, broadcasting as numpy does."""
    if NUMBERS.issuperset(map(type, operands)):
        return function(*operands)
    arrays = [as_array(operand) for operand in operands]
    try:
        together = np.broadcast(*arrays)
    except ValueError:
        shapes = " and ".join(describe(array) for array in arrays if array.ndim)
        raise ExpressionError(f"The sizes do not match: {shapes}.") from None
    check_items(math.prod(length or 1 for length in together.shape))
    columns = [_spread(array, together.shape) for array in arrays]
    return as_array(list(map(function, *columns))).reshape(together.shape)


def _spread(array: np.ndarray, shape: tuple[int, ...]) -> list[Any]:
    if array.ndim == 0:
        return [array.item()] * math.prod(shape)
    return (array if array.shape == shape else np.broadcast_to(array, shape)).ravel().tolist()


def _across_arrays(operation: Operation, a: Any, b: Any, run: Run) -> Any:
    result = elementwise(operation, a, b)
    run.charge(_ARRAY_STEPS + _STEPS_PER_ELEMENT * result.size + weigh(a) + weigh(b))
    return result


def combine(symbol: str, a: Any, b: Any, run: Run) -> Any:
    """Arithmetic in which at least one side is not a single number."""
    if symbol == "@":
        return matrix_product(a, b, run)
    kinds = {type(a), type(b)}
    if np.ndarray in kinds:
        return _across_arrays(ARITHMETIC[symbol], a, b, run)
    if symbol == "+" and kinds in ({list}, {str}):
        joined = a + b
    elif symbol == "*" and kinds in ({list, int}, {str, int}):
        sequence, times = (b, a) if type(a) is int else (a, b)
        (check_items if list in kinds else check_characters)(len(sequence) * times)
        joined = sequence * max(times, 0) if sequence else sequence
    else:
        raise ExpressionError(
            f"`{symbol}` does not work between {describe(a)} and {describe(b)}.{_advice(kinds)}"
        )
    run.charge(weigh(joined))
    return joined


def _advice(kinds: set[type]) -> str:
    if str in kinds:
        return ' To put a number in a string, write "about {{ x }}".'
    return " For element-wise arithmetic, use `array(...)`." if list in kinds else ""


def total(terms: list[Any]) -> Any:
    result = sum(terms)
    if type(result) is float:
        result = cancel(bounded(result) and math.fsum(terms), max(map(abs, terms)))
    return bounded(result)


def matrix_product(left: Any, right: Any, run: Run) -> Any:
    a, b = as_array(left), as_array(right)
    if not (a.ndim in (1, 2) and b.ndim in (1, 2) and a.shape[-1] == len(b) > 0):
        sides = [describe(side if side.ndim else 0) for side in (a, b)]
        raise ExpressionError(f"The sizes do not match for `@`: {sides[0]} and {sides[1]}.")
    rows, columns = a.reshape(-1, len(b)).tolist(), b.reshape(len(b), -1).T.tolist()
    cells = len(rows) * len(columns)
    check_items(cells)
    run.charge(_ARRAY_STEPS + a.size + b.size + cells * (len(b) + _STEPS_PER_ELEMENT))
    sums = [total([x * y for x, y in zip(r, c, strict=True)]) for r in rows for c in columns]
    shape = a.shape[:-1] + b.shape[1:]
    return as_array(sums).reshape(shape) if shape else sums[0]


def same(a: Any, b: Any) -> bool:
    """Whether two whole values are equal, apart from noise."""
    if type(a) in NUMBERS and type(b) in NUMBERS:
        return close(a, b)
    nested = [isinstance(side, list | np.ndarray) for side in (a, b)]
    if all(nested):
        return len(a) == len(b) and all(map(same, items(a), items(b)))
    return not any(nested) and a == b


def compare(symbol: str, a: Any, b: Any, run: Run) -> Any:
    """A comparison in which at least one side is not a single number."""
    kinds = {type(a), type(b)}
    if symbol in COMPARISONS and np.ndarray in kinds:
        return _across_arrays(COMPARISONS[symbol], a, b, run)
    run.charge(_STEPS_PER_ELEMENT * (weigh(a) + weigh(b)))
    if symbol in ("in", "not in"):
        found = a in b if kinds == {str} else any(same(a, item) for item in items(b))
        return found == (symbol == "in")
    if symbol in ("==", "!=") and not (list in kinds and kinds & NUMBERS):
        return same(a, b) == (symbol == "==")
    if kinds == {str}:
        return COMPARISONS[symbol]((a > b) - (a < b), 0)
    advice = " To compare each item, use `array(...)`." if list in kinds else ""
    raise ExpressionError(f"`{symbol}` cannot compare {describe(a)} with {describe(b)}.{advice}")


def look_up(container: Any, keys: list[Any], run: Run) -> Any:
    """`container[keys]`, with one key for each axis. A slice keeps its axis."""
    if type(container) not in (list, np.ndarray, str):
        raise ExpressionError(
            f"Only lists and arrays have items, and this is {describe(container)}."
        )
    if not 0 < len(keys) <= MAX_NESTING:
        raise ExpressionError("Give one index for each axis, as in `X[0, 1]`.")
    key, *deeper = keys
    if not isinstance(key, slice | list | np.ndarray):
        item = _item(container, whole(key, "An index"))
        return look_up(item, deeper, run) if deeper else item
    if isinstance(key, slice):
        chosen = container[key]
    else:
        run.charge(_ARRAY_STEPS + weigh(key))
        positions = _positions(key, len(container))
        if type(container) is np.ndarray:
            check_items(len(positions) * math.prod(container.shape[1:]))
            chosen = container[positions]
        else:
            chosen = [container[position] for position in positions]
    run.charge(weigh(chosen))
    if not deeper:
        return chosen
    run.charge(_ARRAY_STEPS * len(chosen))
    rows = [look_up(row, deeper, run) for row in items(chosen)]
    run.charge(weigh(rows))
    return as_array(rows) if type(container) is np.ndarray else rows


def _item(container: Any, position: int) -> Any:
    item = container[_within(position, len(container))]
    return item.item() if isinstance(item, np.generic) else item


def _within(position: int, length: int) -> int:
    if not -length <= position < length:
        raise ExpressionError(
            f"There is no item {position} among these {length}. Counting starts at 0."
        )
    return position


def _positions(key: Any, length: int) -> list[int]:
    """The places that a list of indices, or a mask of true and false, picks."""
    picks = items(key)
    if not picks or any(type(pick) is not bool for pick in picks):
        return [_within(whole(pick, "An index"), length) for pick in picks]
    if len(picks) != length:
        raise ExpressionError(f"The mask has {len(picks)} items, but there are {length} to pick.")
    return [position for position, picked in enumerate(picks) if picked]
