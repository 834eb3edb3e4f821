"""Functions that build, search and summarise lists and arrays."""

from collections.abc import Callable
from functools import reduce
from itertools import accumulate
from typing import Any

import numpy as np

from .. import operators
from ..errors import ExpressionError
from ..meter import check_items
from ..noise import comparable
from ..values import as_array, items, leaves, number, truth, whole
from .registry import Group

group = Group("Lists")
Summary = Callable[[list[Any]], Any]


def _summarise(summary: Summary, values: Any, axis: Any) -> Any:
    """One number from all the numbers, or an array of them along an axis."""
    listed = values if type(values) is np.ndarray else items(values)
    if axis is None and type(values) is list and np.ndarray in map(type, values):
        axis = 0
    if axis is None:
        return summary([number(leaf) for leaf in leaves(listed)])
    array, axis = as_array(listed), whole(axis, "`axis`")
    if not -array.ndim <= axis < array.ndim:
        raise ExpressionError("`axis` is 0 for each column of a matrix, or 1 for each row.")
    lines = np.moveaxis(array, axis, -1)
    results = [summary(lines[place].tolist()) for place in np.ndindex(lines.shape[:-1])]
    return as_array(results).reshape(lines.shape[:-1])


def _some(values: list[Any]) -> list[Any]:
    if not values:
        raise ExpressionError("The list is empty.")
    return values


def _extreme(pick: Callable[..., Any], values: tuple[Any, ...], axis: Any) -> Any:
    if len(values) > 1 and np.ndarray in map(type, values):
        return reduce(lambda a, b: _checked_pair(pick, a, b, len(values)), values)
    among = values[0] if len(values) == 1 else list(values)
    if axis is None and type(among) is list:
        return pick(_some(among), key=comparable)
    return _summarise(lambda line: pick(_some(line)), among, axis)


def _checked_pair(pick: Callable[..., Any], a: Any, b: Any, count: int) -> np.ndarray:
    result = operators.elementwise(pick, a, b)
    check_items(np.size(result) * (count - 1))
    return result


@group
def len_(values: Any) -> int:
    """How many items a list has, or how many rows a matrix has.

    >>> len([4, 7, 1])
    3
    """
    return len(items(values))


@group
def range_(start: int, stop: int | None = None, step: int = 1) -> list[int]:
    """The whole numbers from `start` up to `stop`, which is left out. `range(n)` starts at 0.

    >>> [range(3), range(2, 9, 3)]
    [[0, 1, 2], [2, 5, 8]]
    """
    ends = (0, start, step) if stop is None else (start, stop, step)
    if step == 0:
        raise ExpressionError("`step` cannot be 0.")
    numbers = range(*(whole(end, "Each argument") for end in ends))
    check_items(max(0, (numbers.stop - numbers.start) // numbers.step))
    return list(numbers)


@group
def list_(values: Any) -> list[Any]:
    """An array as a list, so that `+` joins instead of adding.

    >>> list(array([1, 2])) + [3]
    [1, 2, 3]
    """
    return items(values)


@group
def sum_(values: Any, *, axis: int | None = None) -> Any:
    """The total; true counts as 1. A list of arrays adds up to an array.

    A matrix gives the total of all its entries, of each column with `axis=0`, or of each row
    with `axis=1`.

    >>> [sum([1, 2, 3]), sum([[1, 2], [3, 4]]), sum([[1, 2], [3, 4]], axis=1)]
    [6, 10, [3, 7]]
    """
    return _summarise(operators.total, values, axis)


@group
def product(values: Any, *, axis: int | None = None) -> Any:
    """The numbers multiplied together. `axis` is as for `sum`.

    >>> product([2, 3, 4])
    24
    """
    return _summarise(lambda line: reduce(operators.multiply, line, 1), values, axis)


@group
def mean(values: Any, *, axis: int | None = None) -> Any:
    """The average. `axis` is as for `sum`, so `axis=0` gives the centre of a matrix's rows.

    >>> [mean([1, 2, 6]), mean([[0, 2], [4, 4]], axis=0)]
    [3.0, [2.0, 3.0]]
    """
    return _summarise(lambda line: operators.total(_some(line)) / len(line), values, axis)


@group
def cumsum(values: Any) -> np.ndarray:
    """The running totals, as an array.

    >>> cumsum([1, 2, 3])
    [1, 3, 6]
    """
    return as_array(list(accumulate(map(number, items(values)), operators.add)))


@group
def min_(*values: Any, axis: int | None = None) -> Any:
    """The smallest item of one list, or of several arguments. Arrays pair up element by element.

    >>> [min([4, 2, 7]), min(3, 0), min(array([1, 5]), 2)]
    [2, 0, [1, 2]]
    """
    return _extreme(min, values, axis)


@group
def max_(*values: Any, axis: int | None = None) -> Any:
    """The largest item of one list, or of several arguments. Arrays pair up element by element.

    >>> [max([4, 2, 7]), max(array([-1, 5]), 0), max([[1, 9], [4, 2]], axis=1)]
    [7, [0, 5], [9, 4]]
    """
    return _extreme(max, values, axis)


@group
def argmin(values: Any) -> int:
    """The position, from 0, of the smallest item; the first if there is a tie.

    >>> argmin([4, 2, 2])
    1
    """
    return _some(argsort(values))[0]


@group
def argmax(values: Any) -> int:
    """The position, from 0, of the largest item; the first if there is a tie.

    >>> argmax([0.3, 0.1 + 0.2, 0.1])
    0
    """
    return _some(argsort(values, reverse=True))[0]


@group
def argsort(values: Any, *, reverse: bool = False) -> list[int]:
    """The positions of the items from smallest to largest. Ties keep their order.

    Index with the result to sort one list by another: `names[argsort(scores)]`.

    >>> argsort([30, 10, 20])
    [1, 2, 0]
    """
    keys = [comparable(item) for item in items(values)]
    return sorted(range(len(keys)), key=keys.__getitem__, reverse=truth(reverse))


def _like(original: Any, values: list[Any]) -> Any:
    return as_array(values) if type(original) is np.ndarray else values


@group
def sorted_(values: Any, *, reverse: bool = False) -> Any:
    """The items from smallest to largest. Rows are ordered by their first item, then the next.

    A list gives a list, and an array an array.

    >>> sorted([[2, "b"], [1, "a"]], reverse=True)
    [[2, 'b'], [1, 'a']]
    """
    return _like(values, sorted(items(values), key=comparable, reverse=truth(reverse)))


@group
def reversed_(values: Any) -> Any:
    """The items from last to first.

    >>> reversed([1, 2, 3])
    [3, 2, 1]
    """
    return _like(values, items(values)[::-1])


@group
def unique(values: Any) -> Any:
    """The different items, or the different rows of a matrix, sorted.

    >>> unique([3, 1, 3, 2])
    [1, 2, 3]
    """
    return _like(values, sorted_(list({comparable(v): v for v in items(values)}.values())))


@group
def count(values: Any, item: Any = True) -> int:
    """How many items equal `item`; with no `item`, how many are true.

    >>> [count(["a", "b", "a"], "a"), count(array([1, 5, 7]) > 2)]
    [2, 2]
    """
    among = items(values) if isinstance(item, list | np.ndarray) else leaves(items(values))
    return sum(operators.same(candidate, item) for candidate in among)


@group
def index(values: Any, item: Any) -> int:
    """The position, from 0, of the first item that equals `item`.

    >>> index(["a", "b", "c"], "c")
    2
    """
    for position, candidate in enumerate(items(values)):
        if operators.same(candidate, item):
            return position
    raise ExpressionError("The item is not in the list.")


@group
def zip_(*lists: Any) -> list[Any]:
    """Pair up lists of the same length, item by item.

    >>> zip(["a", "b"], [1, 2])
    [['a', 1], ['b', 2]]
    """
    columns = [items(values) for values in lists]
    if len(set(map(len, columns))) > 1:
        raise ExpressionError("The lists must have the same length.")
    return list(zip(*columns, strict=True))


@group
def enumerate_(values: Any, start: int = 0) -> list[Any]:
    """Each item paired with its position, counted from `start`.

    >>> enumerate(["a", "b"], 1)
    [[1, 'a'], [2, 'b']]
    """
    return list(enumerate(items(values), whole(start, "`start`")))


@group
def all_(conditions: Any) -> bool:
    """Whether every item of a list, or every entry of a matrix, is true.

    >>> all(array([1, -2]) != 0)
    True
    """
    return all(map(truth, leaves(conditions)))


@group
def any_(conditions: Any) -> bool:
    """Whether at least one item of a list, or one entry of a matrix, is true.

    >>> any(x > 2 for x in [1, 2])
    False
    """
    return any(map(truth, leaves(conditions)))
