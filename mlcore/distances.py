"""Distances, angles and high dimensions."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from mlcore._arguments import (
    Array,
    Labels,
    Matrix,
    Vector,
    at_most,
    labels_of,
    number,
    one_of,
    point_of,
    points_of,
    probability,
    same_length,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import difference
from mlcore.linear_algebra import unit_vector

Point: TypeAlias = Vector | float
Metric: TypeAlias = Callable[[Sequence[float], Sequence[float]], float]

MOST_DIFFERENCES = 200_000  # points × other points × features

_METRICS: dict[str, Metric] = {
    "euclidean": math.dist,
    "squared": lambda a, b: sum((u - v) ** 2 for u, v in zip(a, b, strict=True)),
    "manhattan": lambda a, b: sum(abs(u - v) for u, v in zip(a, b, strict=True)),
    "chebyshev": lambda a, b: max(abs(u - v) for u, v in zip(a, b, strict=True)),
}


def _two_points(a: Point, b: Point) -> tuple[list[float], list[float]]:
    first, second = point_of(a, "the first point"), point_of(b, "the second point")
    same_length(first, second, "the two points")
    return first, second


def _distances(
    rows: list[list[float]], others: list[list[float]], metric: str
) -> list[list[float]]:
    measure = _METRICS[one_of(metric, "metric", *_METRICS)]
    same_length(rows[0], others[0], "all the points")
    at_most(len(rows) * len(others) * len(rows[0]), MOST_DIFFERENCES, "coordinate differences")
    return [[measure(row, other) for other in others] for row in rows]


@public
def euclidean_distance(a: Point, b: Point) -> float:
    """The straight-line distance between two points.

    √Σ (aᵢ − bᵢ)².

    >>> euclidean_distance([1, 1], [4, 5])
    5.0
    """
    return math.dist(*_two_points(a, b))


@public
def squared_distance(a: Point, b: Point) -> float:
    """The square of the Euclidean distance.

    Σ (aᵢ − bᵢ)².

    >>> squared_distance([1, 0, 0], [0, 1, 0])
    2.0
    """
    return _METRICS["squared"](*_two_points(a, b))


@public
def manhattan_distance(a: Point, b: Point) -> float:
    """The city-block distance between two points.

    Σ |aᵢ − bᵢ|.

    >>> manhattan_distance([1, 1], [4, 5])
    7.0
    """
    return _METRICS["manhattan"](*_two_points(a, b))


@public
def hamming_distance(a: Labels, b: Labels) -> int:
    """The number of places at which two lists differ.

    After one-hot encoding, the squared Euclidean distance is twice this.

    >>> hamming_distance(["red", "small"], ["red", "large"])
    1
    """
    first, second = labels_of(a, "a"), labels_of(b, "b")
    same_length(first, second, "a and b")
    return sum(u != v for u, v in zip(first, second, strict=True))


@public
def distances_to(X: Matrix | Vector, query: Point, *, metric: str = "euclidean") -> Array:
    """The distance from the query to each row of X. A flat X is points on a line.

    `metric` is "euclidean", "squared", "manhattan" or "chebyshev".

    >>> distances_to([[3, 4], [0, 1]], [0, 0])
    array([5., 1.])
    """
    return np.array(_distances([point_of(query, "query")], points_of(X, "X").tolist(), metric)[0])


@public
def distance_matrix(
    X: Matrix | Vector, others: Matrix | Vector | None = None, *, metric: str = "euclidean"
) -> Array:
    """The distance from each row of X (down) to each row of `others`, or of X itself (across).

    `metric` is as in `distances_to`. Rows × other rows × features may be at most 200,000.

    >>> distance_matrix([0, 3])
    array([[0., 3.],
           [3., 0.]])
    """
    rows = points_of(X, "X").tolist()
    columns = rows if others is None else points_of(others, "others").tolist()
    return np.array(_distances(rows, columns, metric))


@public
def angle_between(a: Vector, b: Vector) -> float:
    """The angle between two vectors, in degrees from 0 to 180. Undefined when either is 0.

    >>> angle_between([1, 1], [-2, 2])
    90.0
    """
    u, v = unit_vector(a), unit_vector(b)
    same_length(u, v, "a and b")
    # Unlike the arc cosine, this stays accurate for nearly parallel vectors.
    apart, together = math.hypot(*difference(u, v)), math.hypot(*difference(u, -v))
    return math.degrees(2 * math.atan2(apart, together))


@public
def neighbourhood_edge(share: float, dimensions: int) -> float:
    """The side of a cube that holds this share of data spread evenly over the unit cube.

    share^(1/d).

    >>> neighbourhood_edge(0.25, 2)
    0.5
    """
    return probability(share, "share") ** (1 / whole(dimensions, "dimensions", 1))


@public
def neighbourhood_share(edge: float, dimensions: int) -> float:
    """The share of data spread evenly over the unit cube that a smaller cube holds.

    edge^d. A share too small for a float is an error, not 0.

    >>> neighbourhood_share(0.5, 3)
    0.125
    """
    side = probability(edge, "edge")
    share = side ** whole(dimensions, "dimensions", 1)
    if side and not share:
        raise UndefinedError("the share is too small to hold as a number")
    return share


@public
def shell_share(thickness: float, dimensions: int) -> float:
    """The share of the unit cube that lies within `thickness` of a face.

    1 − (1 − 2 · thickness)^d, for a thickness of at most 0.5.

    >>> shell_share(0.25, 2)
    0.75
    """
    inner = 1 - probability(2 * number(thickness, "thickness"), "twice the thickness")
    return 1 - inner ** whole(dimensions, "dimensions", 1)
