"""Gradient descent."""

from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    at_most,
    is_list,
    items,
    non_negative,
    number,
    numbers,
    positive,
    same_length,
    symmetric,
    vector,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import difference, product, total

MOST_STEPS = 1000


def _step(w: Any, gradient: Any, rate: float, depth: int) -> Any:
    if not is_list(w):
        return total([number(w, "w"), -rate * number(gradient, "gradient")])
    if depth == 3:
        raise UndefinedError("w can be nested no deeper than a list of matrices")
    values, slopes = items(w, "w"), items(gradient, "gradient")
    same_length(values, slopes, "w and gradient")
    moved = [_step(v, g, rate, depth + 1) for v, g in zip(values, slopes, strict=True)]
    # Numbers make a vector and equal vectors a matrix; a network's layers stay a list.
    shapes = {
        getattr(entry, "shape", () if isinstance(entry, float) else (0, 0)) for entry in moved
    }
    return np.array(moved) if len(shapes) == 1 and len(shapes.pop()) < 2 else moved


def _derivative(coefficients: list[float]) -> list[float]:
    degree = len(coefficients) - 1
    return [c * (degree - i) for i, c in enumerate(coefficients[:-1])]


def _value(coefficients: list[float], w: float) -> float:
    return total([c * w**power for power, c in enumerate(reversed(coefficients))] or [0.0])


def _coefficients(coefficients: Vector) -> list[float]:
    read = numbers(coefficients, "coefficients")
    at_most(len(read), 20, "coefficients")
    return read


def _quadratic(A: Matrix, b: Vector, w: Vector) -> tuple[Array, Array, Array]:
    curvature, slope, point = symmetric(A, "A"), vector(b, "b"), vector(w, "w")
    same_length(curvature, slope, "A and b")
    same_length(curvature, point, "A and w")
    return curvature, slope, point


@public
def gradient_step(w: Any, gradient: Any, rate: float) -> Any:
    """One step of gradient descent on a number, a vector, a matrix or a network's list of them.

    w − rate · gradient.

    >>> gradient_step([1, 2], [4, -2], 0.5)
    array([-1.,  3.])
    """
    return _step(w, gradient, non_negative(rate, "rate"), 0)


@public
def polynomial_value(coefficients: Vector, w: float) -> float:
    """A polynomial at w, with coefficients from the highest power down. At most 20 of them.

    >>> polynomial_value([1, -4, 7], 3)
    4.0
    """
    return _value(_coefficients(coefficients), number(w, "w"))


@public
def polynomial_slope(coefficients: Vector, w: float) -> float:
    """A polynomial's derivative at w, with coefficients from the highest power down.

    >>> polynomial_slope([1, -4, 7], 3)
    2.0
    """
    return _value(_derivative(_coefficients(coefficients)), number(w, "w"))


@public
def polynomial_descent(coefficients: Vector, start: float, rate: float, steps: int) -> Array:
    """The values that gradient descent visits on a polynomial: the start, then one a step.

    w ← w − rate · f′(w), with coefficients from the highest power down. At most 1,000 steps.

    >>> polynomial_descent([1, -4, 7], 6, 0.25, 2)
    array([6., 4., 3.])
    """
    slope, size = _derivative(_coefficients(coefficients)), non_negative(rate, "rate")
    visited = [number(start, "start")]
    for _ in range(whole(steps, "steps", 0, MOST_STEPS)):
        visited.append(total([visited[-1], -size * _value(slope, visited[-1])]))
    return np.array(visited)


@public
def quadratic_value(A: Matrix, b: Vector, w: Vector) -> float:
    """A quadratic in several weights, with A its symmetric matrix of second derivatives.

    ½ wᵀAw + b·w.

    >>> quadratic_value([[2, 0], [0, 4]], [-1, 0], [1, 2])
    8.0
    """
    curvature, slope, point = _quadratic(A, b, w)
    return float(product(point, product(curvature / 2, point, slope)))


@public
def quadratic_gradient(A: Matrix, b: Vector, w: Vector) -> Array:
    """The gradient of `quadratic_value`.

    Aw + b.

    >>> quadratic_gradient([[2, 0], [0, 4]], [-1, 0], [1, 2])
    array([1., 8.])
    """
    curvature, slope, point = _quadratic(A, b, w)
    return product(curvature, point, slope)


@public
def quadratic_descent(A: Matrix, b: Vector, start: Vector, rate: float, steps: int) -> Array:
    """The points that gradient descent visits on `quadratic_value`: the start, then a row a step.

    w ← w − rate · (Aw + b). At most 1,000 steps.

    >>> quadratic_descent([[2, 0], [0, 4]], [0, 0], [4, 4], 0.25, 1)
    array([[4., 4.],
           [2., 0.]])
    """
    curvature, slope, point = _quadratic(A, b, start)
    visited, size = [point], non_negative(rate, "rate")
    for _ in range(whole(steps, "steps", 0, MOST_STEPS)):
        visited.append(difference(visited[-1], size * product(curvature, visited[-1], slope)))
    return np.array(visited)


@public
def stable_rate_limit(curvature: float) -> float:
    """The learning rate below which descent on a convex quadratic converges from every start.

    2 / curvature, where the curvature is f″, or the largest eigenvalue of the second derivatives.

    >>> stable_rate_limit(8)
    0.25
    """
    return 2 / positive(curvature, "curvature")
