"""The functions that draw at random."""

import math
from random import Random
from typing import Any

import numpy as np

from ..errors import ExpressionError
from ..meter import MAX_ARRAY_DIGITS, MAX_NESTING, check_items
from ..noise import as_decimal, close, comparable
from ..values import NUMBERS, as_array, items, leaves, number, truth, weigh, whole
from .registry import Group

group = Group("Samplers")
_MAX_FIGURES = 12


@group
def integer(rng: Random, low: int, high: int, *, step: int = 1, exclude: Any = None) -> int:
    """A whole number from `low` to `high`, both included.

    `step` draws from low, low + step, and so on. `exclude` is a value, or a list of values,
    never to give.

    >>> integer(10, 50, step=10) in [10, 20, 30, 40, 50]
    True
    >>> integer(-1, 1, exclude=[-1, 0])
    1
    """
    return _from_grid(rng, _integer_grid(low, high, step), 1, 1, exclude, False)[0]


@group
def integers(
    rng: Random,
    low: int,
    high: int,
    size: Any,
    *,
    step: int = 1,
    exclude: Any = None,
    distinct: bool = False,
) -> np.ndarray:
    """An array of whole numbers from `low` to `high`, both included.

    `size=3` gives a vector and `size=(2, 3)` a matrix of two rows. With `distinct=true` no
    value appears twice. `step` and `exclude` are as for `integer`.

    >>> sorted(integers(-1, 2, size=3, exclude=[0], distinct=True))
    [-1, 1, 2]
    """
    shape = _shape(size)
    drawn = _from_grid(rng, _integer_grid(low, high, step), 1, math.prod(shape), exclude, distinct)
    return np.array(drawn).reshape(shape)


@group
def decimal(
    rng: Random,
    low: float,
    high: float,
    places: int | None = None,
    *,
    step: float | None = None,
    exclude: Any = None,
) -> float:
    """A decimal from `low` to `high`, both included, that is exactly what the student sees.

    Give `places`, or a `step` to count in from `low`. With neither, it has as many places as
    the longer of the two ends, and at least one (0.10 counts as 0.1).

    >>> decimal(0.1, 0.2, step=0.05) in [0.1, 0.15, 0.2]
    True
    >>> decimal(0.29, 0.31, places=1)
    0.3
    """
    grid, scale = _decimal_grid(low, high, places, step)
    return _from_grid(rng, grid, scale, 1, exclude, False)[0] / scale


@group
def decimals(
    rng: Random,
    low: float,
    high: float,
    size: Any,
    places: int | None = None,
    *,
    step: float | None = None,
    exclude: Any = None,
    distinct: bool = False,
) -> np.ndarray:
    """An array of decimals, with the options of `decimal` and `integers`.

    >>> sorted(decimals(0.1, 0.3, size=3, distinct=True))
    [0.1, 0.2, 0.3]
    """
    shape = _shape(size)
    grid, scale = _decimal_grid(low, high, places, step)
    drawn = _from_grid(rng, grid, scale, math.prod(shape), exclude, distinct)
    return np.array(drawn).reshape(shape) / scale


@group
def choice(
    rng: Random, pool: Any, *, size: Any = None, exclude: Any = None, distinct: bool = False
) -> Any:
    """One item of a list: a number, a string, or a list of things that belong together.

    With `size` it draws that many, with repeats unless `distinct=true`. Numbers then come as an
    array, and anything else as a list.

    >>> choice(["spam", "ham"], exclude="ham")
    'spam'
    >>> sum(choice([5], size=(2, 2)))
    20
    """
    candidates = _candidates(pool, exclude, distinct)
    if size is None:
        return _picks(rng, candidates, 1, False)[0]
    shape = _shape(size)
    drawn = _picks(rng, candidates, math.prod(shape), distinct)
    if NUMBERS.issuperset(map(type, candidates)):
        return as_array(drawn).reshape(shape)
    for length in reversed(shape[1:]):
        drawn = [drawn[start : start + length] for start in range(0, len(drawn), length)]
    return drawn


@group
def sample(
    rng: Random, pool: Any, size: int, *, exclude: Any = None, distinct: bool = False
) -> Any:
    """`size` items from different places in a list, in random order.

    A list gives a list, and an array an array. `distinct=true` first drops repeated values.

    >>> sorted(sample(["a", "b", "c"], 2, exclude=["b"]))
    ['a', 'c']
    """
    drawn = _picks(rng, _candidates(pool, exclude, distinct), whole(size, "`size`"), True)
    return as_array(drawn) if type(pool) is np.ndarray else drawn


@group
def shuffle(rng: Random, values: Any) -> Any:
    """The items of a list, or the rows of a matrix, in random order.

    >>> sorted(shuffle([3, 1, 2]))
    [1, 2, 3]
    """
    return sample(rng, values, len(items(values)))


def _shape(size: Any) -> tuple[int, ...]:
    shape = tuple(whole(length, "`size`") for length in leaves(size))
    if not 0 < len(shape) <= MAX_NESTING or min(shape) < 1:
        raise ExpressionError("`size` must be a positive number, or (rows, columns).")
    check_items(math.prod(shape))
    return shape


def _integer_grid(low: Any, high: Any, step: Any) -> range:
    low, high, step = whole(low, "`low`"), whole(high, "`high`"), whole(step, "`step`")
    return _grid(low, high, step, MAX_ARRAY_DIGITS)


def _decimal_grid(low: Any, high: Any, places: Any, step: Any) -> tuple[range, int]:
    """The values to draw from, as whole multiples of one over the scale that comes with them."""
    if places is not None and step is not None:
        raise ExpressionError("Give `places` or `step`, not both.")
    given = [as_decimal(number(value)) for value in (low, high, 0.1 if step is None else step)]
    if places is None:
        places = max(0, *(-int(value.normalize().as_tuple().exponent) for value in given))
    places = whole(places, "`places` (for a gap between values, write `step=`)")
    if not 0 <= places <= _MAX_FIGURES:
        raise ExpressionError(f"A decimal can have from 0 to {_MAX_FIGURES} places.")
    first, last, gap = (value.scaleb(places) for value in given)
    stride = 1 if step is None else int(gap)
    return _grid(math.ceil(first), math.floor(last), stride, _MAX_FIGURES), 10**places


def _grid(first: int, last: int, step: int, figures: int) -> range:
    if step <= 0:
        raise ExpressionError("`step` must be positive.")
    if first > last:
        raise ExpressionError("There is no value from `low` up to `high`.")
    if max(-first, last) >= 10**figures:
        raise ExpressionError(f"A drawn number can have at most {figures} digits.")
    return range(first, last + 1, step)


def _from_grid(
    rng: Random, grid: range, scale: int, count: int, exclude: Any, distinct: bool
) -> list[int]:
    """Draw evenly from a grid without ever listing it."""
    gaps = set()
    for value in [] if exclude is None else leaves(exclude):
        point = round(number(value) * scale)
        if close(point, value * scale) and point in grid:
            gaps.add(grid.index(point))
    # Draw among the first places only; each excluded one stands in for a free place beyond them.
    free = len(grid) - len(gaps)
    spare = (place for place in range(free, len(grid)) if place not in gaps)
    moved = {gap: next(spare) for gap in sorted(gaps) if gap < free}
    return [grid[moved.get(place, place)] for place in _picks(rng, range(free), count, distinct)]


def _candidates(pool: Any, exclude: Any, distinct: bool) -> list[Any]:
    candidates = items(pool)
    if exclude is not None:
        listed = items(exclude) if isinstance(exclude, list | np.ndarray) else []
        banned = {comparable(value) for value in [exclude, *listed]}
        candidates = [item for item in candidates if comparable(item) not in banned]
    if truth(distinct):
        candidates = list({comparable(item): item for item in candidates}.values())
    return candidates


def _picks(rng: Random, pool: list[Any] | range, count: int, distinct: bool) -> list[Any]:
    if count and not pool:
        raise ExpressionError("There is nothing left to draw from.")
    if not truth(distinct):
        drawn = [rng.choice(pool) for _ in range(count)]
        weigh(drawn)
        return drawn
    if not 0 <= count <= len(pool):
        raise ExpressionError(f"{count} different values cannot be drawn from {len(pool)}.")
    return rng.sample(pool, count)
