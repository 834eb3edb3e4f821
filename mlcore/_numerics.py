"""Arithmetic in which float noise decides nothing: not a sign, not a tie, not a rank."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from mlcore._arguments import Array, is_list, is_nested, matrix, number, numbers, one_of
from mlcore._guard import UndefinedError

NOISE = 1e-12  # relative to the terms of a sum
TIE = 1e-10  # relative to the values compared


def total(terms: Sequence[float]) -> float:
    """A sum that is exactly 0 when its terms cancel on paper, as 0.1 + 0.2 − 0.3 does."""
    result = sum(terms)
    if not math.isfinite(result):
        raise OverflowError
    return result if abs(result) > NOISE * sum(map(abs, terms)) else 0.0


def affine(w: Sequence[float], x: Sequence[float], b: float = 0.0) -> float:
    return total([*map(operator.mul, w, x), b])


def product(left: Array, right: Array, offset: Any = 0.0) -> Array:
    """left @ right + offset, with exact zeros where the terms cancel on paper."""
    result = left @ right + offset
    return result * (abs(result) > NOISE * (abs(left) @ abs(right) + abs(offset)))


def ratio(top: float, bottom: float, why_undefined: str) -> float:
    if bottom == 0:
        raise UndefinedError(why_undefined)
    return top / bottom


def tied(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=TIE)


def places_of(value: float, values: Sequence[float]) -> list[int]:
    return [i for i, other in enumerate(values) if tied(other, value)]


def only_place(value: float, values: Sequence[float], why_undefined: str) -> int:
    first, *others = places_of(value, values)
    if others:
        raise UndefinedError(why_undefined)
    return first


def elementwise(function: Callable[[float], float], values: Any, name: str) -> Any:
    """Apply a function to a number, or to each entry of a vector or matrix."""
    if not is_list(values):
        return function(number(values, name))
    if is_nested(values, name):
        return np.array([list(map(function, row)) for row in matrix(values, name).tolist()])
    return np.array(list(map(function, numbers(values, name))))


def solve_symmetric(A: Array, b: Array, name: str) -> Array:
    """Solve Ax = b for a positive semi-definite A, refusing one that is singular."""
    if not is_positive_definite(A):
        raise UndefinedError(f"{name} is singular, so there is no unique solution")
    solution = np.linalg.solve(A, b)
    sizes = abs(solution) * np.sqrt(A.diagonal())  # comparable whatever the features' units
    return solution * (sizes > NOISE * sizes.max())


def is_positive_definite(A: Array) -> bool:
    diagonal = A.diagonal()
    if diagonal.min() <= 0:
        return False
    scale = np.sqrt(diagonal)  # so that the features' units do not matter
    return bool(np.linalg.eigvalsh(A / scale / scale[:, None])[0] > NOISE)


def exponential(power: float) -> float:
    """e to a power, where a result too small to hold is an error, as one too large is."""
    if (result := math.exp(power)) == 0:
        raise FloatingPointError
    return result


def divisor(reduction: str, examples: int) -> int:
    """What a loss summed over the examples is divided by."""
    divisors = {"sum": 1, "half_sum": 2, "mean": examples, "half_mean": 2 * examples}
    return divisors[one_of(reduction, "reduction", *divisors)]


def difference(a: Array, b: Array) -> Array:
    """a − b, with exact zeros where the two are equal on paper."""
    result = a - b
    return result * (abs(result) > NOISE * abs(a))


def mean_point(rows: Sequence[Sequence[float]]) -> list[float]:
    return [total(column) / len(rows) for column in zip(*rows, strict=True)]


def centred(points: Array) -> Array:
    return difference(points, product(np.ones(len(points)), points) / len(points))
