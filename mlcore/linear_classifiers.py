"""Linear scores, decision boundaries and the nearest-mean classifier."""

import math
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Labels,
    Matrix,
    Vector,
    is_list,
    is_nested,
    labels_of,
    number,
    numbers,
    ordered,
    paired,
    place,
    point_of,
    points_of,
    same_length,
    signs,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, mean_point, product, ratio, total


def _scores(X: Matrix | Vector, w: Vector | float, b: float) -> Array:
    data, weights = points_of(X, "X"), np.array(point_of(w, "w"))
    same_length(data[0], weights, "each row of X and w")
    return product(data, weights, number(b, "b"))


def _length(w: Vector | float) -> float:
    if length := math.hypot(*point_of(w, "w")):
        return length
    raise UndefinedError("a vector of zeros has no direction")


@public
def linear_score(x: Vector | Matrix | float, w: Vector | float, b: float = 0) -> Any:
    """The score of a point, or of each row of a matrix. It is also a linear model's prediction.

    w·x + b. A score that is 0 on paper is exactly 0.

    >>> linear_score([3, 1], [1, 2], -4)
    1.0
    """
    if is_list(x) and is_nested(x, "x"):
        return _scores(x, w, b)  # type: ignore[arg-type]
    point, weights = point_of(x, "x"), point_of(w, "w")
    same_length(point, weights, "x and w")
    return affine(weights, point, number(b, "b"))


@public
def linear_predict(x: Vector | Matrix | float, w: Vector | float, b: float = 0) -> Any:
    """The class, 1 or −1, of a point or of each row of a matrix: the sign of w·x + b.

    Undefined on the boundary, where `linear_score` is 0.

    >>> linear_predict([3, 1], [1, 2], -6)
    -1
    """
    sides = np.sign(linear_score(x, w, b)).astype(int)
    if not sides.all():
        raise UndefinedError("a point is on the boundary, so it has no class")
    return sides if sides.ndim else int(sides)


@public
def signed_distance(x: Vector | Matrix | float, w: Vector | float, b: float = 0) -> Any:
    """The distance from the boundary of a point or of each row, positive on the side w points to.

    (w·x + b) / ‖w‖. Undefined when w is 0.

    >>> signed_distance([1, 3], [3, 4], -5)
    2.0
    """
    return linear_score(x, w, b) / _length(w)


@public
def functional_margins(X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0) -> Array:
    """Each row's score times its label: positive exactly when it is classified rightly.

    y (w·x + b), with labels 1 and −1. A label of 0 counts as −1.

    >>> functional_margins([[2, 0], [1, 1]], [1, -1], [1, 1], -1)
    array([ 1., -1.])
    """
    scores, labels = _scores(X, w, b), signs(y)
    same_length(scores, labels, "X and y")
    return scores * labels


@public
def misclassified_points(
    X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0
) -> list[int]:
    """The places, from 0, of the rows on the wrong side. A row on the boundary counts as wrong.

    >>> misclassified_points([[2, 0], [1, 1]], [1, -1], [1, 1], -1)
    [1]
    """
    return np.flatnonzero(functional_margins(X, y, w, b) <= 0).tolist()


@public
def solve_for_feature(x: Vector, w: Vector, b: float, feature: int, *, score: float = 0) -> float:
    """The value of one feature, counted from 0, that puts x on the boundary, the others held fixed.

    (score − b − Σ of the other wⱼxⱼ) / its weight. For a logistic probability p, pass
    `score=logit(p)`. Undefined when the feature's weight is 0.

    >>> solve_for_feature([0, 3.5], [0.05, 1], -6, 0)
    50.0
    """
    terms = paired(x, w, "x", "w")
    _, weight = terms.pop(place(feature, "feature", terms))
    rest = total([number(score, "score"), -number(b, "b"), *(-xj * wj for xj, wj in terms)])
    return ratio(rest, weight, "that feature's weight is 0, so it cannot move the score")


@public
def boundary_line(w: Vector, b: float = 0) -> Array:
    """[slope, intercept] of a boundary in the plane, written as x₂ = slope · x₁ + intercept.

    [−w₁/w₂, −b/w₂]. Undefined when w₂ is 0, since the line is then vertical.

    >>> boundary_line([1, 2], -4)
    array([-0.5,  2. ])
    """
    weights = numbers(w, "w")
    if len(weights) != 2 or weights[1] == 0:
        raise UndefinedError("w must have two entries, and the second cannot be 0")
    return -np.array([weights[0], number(b, "b")]) / weights[1]


@public
def class_means(X: Matrix | Vector, y: Labels, *, classes: Labels | None = None) -> Array:
    """The mean of each class's rows, in ascending order of class unless `classes` gives one.

    Undefined for a class with no rows.

    >>> class_means([[0, 0], [2, 4], [5, 5]], ["a", "a", "b"])
    array([[1., 2.],
           [5., 5.]])
    """
    rows, labels = points_of(X, "X").tolist(), labels_of(y, "y")
    same_length(rows, labels, "X and y")
    members: dict[Any, list[list[float]]] = {label: [] for label in ordered(labels, classes)}
    for row, label in zip(rows, labels, strict=True):
        members[label].append(row)
    if not all(members.values()):
        raise UndefinedError("a class or cluster has no points, so it has no mean")
    return np.array([mean_point(group) for group in members.values()])


@public
def nearest_mean_weights(first: Vector, second: Vector) -> Array:
    """The w of the score ‖x − μ₁‖² − ‖x − μ₂‖² = w·x + b, which is positive nearer the second mean.

    2(μ₂ − μ₁).

    >>> nearest_mean_weights([1, 0], [2, 3])
    array([2., 6.])
    """
    return np.array([2 * total([m2, -m1]) for m1, m2 in paired(first, second, "first", "second")])


@public
def nearest_mean_bias(first: Vector, second: Vector) -> float:
    """The b that goes with `nearest_mean_weights`.

    ‖μ₁‖² − ‖μ₂‖².

    >>> nearest_mean_bias([1, 0], [2, 3])
    -12.0
    """
    pairs = paired(first, second, "first", "second")
    return total([term for m1, m2 in pairs for term in (m1**2, -(m2**2))])


@public
def nearest_mean_score(x: Vector | Matrix, first: Vector, second: Vector) -> Any:
    """The nearest-mean score of a point, or of each row: positive when nearer the second mean.

    ‖x − μ₁‖² − ‖x − μ₂‖².

    >>> nearest_mean_score([0, 0], [1, 0], [2, 3])
    -12.0
    """
    return linear_score(x, nearest_mean_weights(first, second), nearest_mean_bias(first, second))
