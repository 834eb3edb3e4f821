"""Reading arguments: each reader returns clean values or says what is wrong with them."""

import math
from collections.abc import Sequence, Sized
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mlcore._guard import UndefinedError

Array: TypeAlias = NDArray[Any]
Label: TypeAlias = str | int | float
Vector: TypeAlias = Sequence[float] | Array
Matrix: TypeAlias = Sequence[Vector] | Array
Labels: TypeAlias = Sequence[Label] | Array
Table: TypeAlias = Sequence[Labels] | Array

LARGEST = 1e100  # so that squares and their sums stay finite
MOST_FEATURES = 200  # wherever the work grows with their square or cube


def number(value: Any, name: str) -> float:
    try:
        if math.fabs(value) <= LARGEST:
            return float(value)
    except TypeError:
        raise UndefinedError(f"{name} must be a single number") from None
    raise UndefinedError(f"{name} must be finite, and at most 1e100 in size")


def non_negative(value: Any, name: str) -> float:
    if (read := number(value, name)) < 0:
        raise UndefinedError(f"{name} cannot be negative, but is {read:g}")
    return read


def positive(value: Any, name: str) -> float:
    if (read := number(value, name)) <= 0:
        raise UndefinedError(f"{name} must be above 0, but is {read:g}")
    return read


def probability(value: Any, name: str) -> float:
    if not 0 <= (read := number(value, name)) <= 1:
        raise UndefinedError(f"{name} must be from 0 to 1, but is {read:g}")
    return read


def whole(value: Any, name: str, low: int = 0, high: int = 10**15) -> int:
    read = number(value, name)
    if not read.is_integer() or read < low:
        raise UndefinedError(f"{name} must be a whole number, at least {low}, but is {read:g}")
    if read > high:
        raise UndefinedError(f"{name} can be at most {high:,}, but is {read:g}")
    return int(read)


def flag(value: Any, name: str) -> bool:
    if not isinstance(value, (bool, np.bool_)):
        raise UndefinedError(f"{name} must be true or false")
    return bool(value)


def items(values: Any, name: str) -> Sequence[Any]:
    """A non-empty list of anything, with numpy's types turned into Python's."""
    if isinstance(values, np.ndarray):
        values = values.tolist()
    if not isinstance(values, (list, tuple, range)):
        raise UndefinedError(f"{name} must be a list")
    if not values:
        raise UndefinedError(f"{name} cannot be empty")
    return values


def numbers(values: Any, name: str) -> list[float]:
    """A vector as a plain list, which beats an array on the few numbers of a question."""
    values = items(values, name)
    try:
        size = math.hypot(*values)  # one pass in C that refuses text and shows up NaN
    except TypeError:
        raise UndefinedError(f"{name} must be a flat list of numbers") from None
    if not size <= LARGEST:
        raise UndefinedError(f"{name} must be finite, and at most 1e100 in size")
    return list(map(float, values))


def non_negatives(values: Any, name: str) -> list[float]:
    read = numbers(values, name)
    non_negative(min(read), name)
    return read


def probabilities(values: Any, name: str) -> list[float]:
    read = non_negatives(values, name)
    probability(max(read), name)
    return read


def distribution(values: Any, name: str) -> list[float]:
    read = non_negatives(values, name)
    if abs(sum(read) - 1) > 1e-6:
        raise UndefinedError(f"{name} must sum to 1, not {sum(read):g}")
    return read


def is_nested(values: Any, name: str) -> bool:
    return is_list(items(values, name)[0])


def vector(values: Any, name: str) -> Array:
    if _suits_numpy(values, 1):
        return _checked_array(values, name)
    return np.array(numbers(values, name))


def rows_of(values: Any, name: str) -> list[list[float]]:
    """A matrix as plain lists."""
    return _rectangular([numbers(row, f"each row of {name}") for row in items(values, name)], name)


def matrix(values: Any, name: str) -> Array:
    if _suits_numpy(values, 2):
        return _checked_array(values, name)
    return np.array(rows_of(values, name))


def points_of(values: Any, name: str) -> Array:
    """One row a point. A flat list means points on a line."""
    if getattr(values, "ndim", 0) == 2 or (not _suits_numpy(values, 1) and is_nested(values, name)):
        return matrix(values, name)
    return vector(values, name)[:, None]


def labels_of(values: Any, name: str) -> list[Any]:
    read = [v.item() if isinstance(v, np.generic) else v for v in items(values, name)]
    if not all(isinstance(v, (str, int, float)) and v == v for v in read):
        raise UndefinedError(f"{name} must be a flat list of words or numbers")
    return read


def table_of(values: Any, name: str) -> list[list[Any]]:
    rows = [labels_of(row, f"each row of {name}") for row in items(values, name)]
    return _rectangular(rows, name)


def ordered(labels: Sequence[Any], given: Any = None) -> list[Any]:
    """The distinct labels in ascending order, or else in the order given."""
    if given is None:
        if len({isinstance(label, str) for label in labels}) > 1:
            raise UndefinedError("labels cannot mix words and numbers")
        return sorted(set(labels))
    order = labels_of(given, "classes")
    if len(set(order)) < len(order) or not set(labels) <= set(order):
        raise UndefinedError("classes must list every label exactly once")
    return order


def positives(labels: Any, name: str = "labels") -> list[bool]:
    """Which labels are positive: 1 or true is, and 0, −1 or false is not."""
    read = items(labels, name)
    try:
        kinds = set(read)
    except TypeError:
        raise UndefinedError(f"{name} must be a flat list of numbers") from None
    if not (kinds <= {0, 1} or kinds <= {-1, 1}):
        raise UndefinedError(f"{name} must be all 0 or 1, or all -1 or 1")
    return [bool(label == 1) for label in read]


def signs(labels: Any, name: str = "y") -> list[int]:
    return [1 if is_positive else -1 for is_positive in positives(labels, name)]


def same_length(first: Sized, second: Sized, names: str) -> None:
    if len(first) != len(second):
        raise UndefinedError(
            f"{names} must have the same length, not {len(first)} and {len(second)}"
        )


def paired(first: Any, second: Any, first_name: str, second_name: str) -> list[tuple[float, float]]:
    a, b = numbers(first, first_name), numbers(second, second_name)
    same_length(a, b, f"{first_name} and {second_name}")
    return list(zip(a, b, strict=True))


def one_of(value: Any, name: str, *options: str) -> str:
    if not isinstance(value, str) or value not in options:
        raise UndefinedError(f"{name} must be one of: {', '.join(options)}")
    return value


def at_most(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise UndefinedError(f"the limit is {limit:,} {what}, but there are {size:,}")


def count_rows(values: Any, name: str) -> list[list[float]]:
    rows = rows_of(values, name)
    non_negative(min(map(min, rows)), f"an entry of {name}")
    return rows


def square(values: Any, name: str) -> Array:
    read = matrix(values, name)
    if read.shape[0] != read.shape[1]:
        raise UndefinedError(f"{name} must be square, not {read.shape[0]} by {read.shape[1]}")
    at_most(len(read), MOST_FEATURES, f"rows in {name}")
    return read


def symmetric(values: Any, name: str) -> Array:
    read = square(values, name)
    if abs(read - read.T).max() > 1e-10 * abs(read).max():
        raise UndefinedError(f"{name} must be symmetric")
    return read


def features_of(values: Any, name: str) -> Array:
    """Points with few enough features to form a features × features matrix."""
    read = points_of(values, name)
    at_most(read.shape[1], MOST_FEATURES, "features")
    return read


def point_of(value: Any, name: str) -> list[float]:
    """One point. A number means a point on a line."""
    return numbers(value, name) if is_list(value) else [number(value, name)]


def is_list(value: Any) -> bool:
    return isinstance(value, (list, tuple, range)) or getattr(value, "ndim", 0) > 0


def place(value: Any, name: str, among: Sized) -> int:
    return whole(value, name, 0, len(among) - 1)


def plane_points(values: Any, name: str) -> Array:
    read = matrix(values, name)
    if read.shape[1] != 2:
        raise UndefinedError(f"each row of {name} must have two coordinates")
    return read


def distance_table(values: Any, name: str) -> list[list[float]]:
    read = symmetric(values, name)
    if read.min() < 0 or read.diagonal().any():
        raise UndefinedError(f"{name} must hold distances: none negative, and 0 on the diagonal")
    return read.tolist()


def _suits_numpy(values: Any, dimensions: int) -> bool:
    """Whether checking it in numpy beats going through a list."""
    is_numeric = isinstance(values, np.ndarray) and values.dtype.kind in "biuf"
    return is_numeric and values.ndim == dimensions and values.size > (50 if dimensions == 1 else 0)


def _checked_array(values: Array, name: str) -> Array:
    read = values.astype(float)
    number(abs(read).max(), name)
    return read


def _rectangular(rows: list[list[Any]], name: str) -> list[list[Any]]:
    for row in rows:
        same_length(rows[0], row, f"the rows of {name}")
    return rows
