"""Variance, covariance and feature scaling."""

import math

import numpy as np

from mlcore._arguments import (
    Array,
    Label,
    Labels,
    Matrix,
    Vector,
    features_of,
    is_nested,
    labels_of,
    number,
    numbers,
    paired,
    points_of,
    positive,
    same_length,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, centred, difference, mean_point, product, total


def _freedom(examples: int, ddof: int) -> int:
    if (freedom := examples - whole(ddof, "ddof", 0, 1)) == 0:
        raise UndefinedError("dividing by n − 1 needs at least two examples")
    return freedom


def _deviations(values: tuple[float, ...]) -> list[float]:
    mean = total(values) / len(values)
    return [total([value, -mean]) for value in values]


def _like(X: Matrix | Vector, points: Array) -> Array:
    """Points as a flat vector again, if X was one."""
    return points if is_nested(X, "X") else points[:, 0]


def _per_unit(X: Matrix | Vector, shifted: Array, units: Array) -> Array:
    if not units.all():
        raise UndefinedError("a feature is constant, so scaling it is 0/0")
    return _like(X, shifted / units)


@public
def centroid(X: Matrix | Vector) -> Array:
    """The mean of the rows of X.

    >>> centroid([[0, 0], [2, 4], [4, 2]])
    array([2., 2.])
    """
    return np.array(mean_point(points_of(X, "X").tolist()))


@public
def co_deviation(x: Vector, y: Vector) -> float:
    """The summed product of deviations from the means, often written Sxy.

    Σ (x − x̄)(y − ȳ). With x twice it is Sxx.

    >>> co_deviation([1, 2, 3], [3, 5, 7])
    4.0
    """
    xs, ys = zip(*paired(x, y, "x", "y"), strict=True)
    return affine(_deviations(xs), _deviations(ys))


@public
def covariance(x: Vector, y: Vector, *, ddof: int) -> float:
    """The covariance of two lists. `ddof=0` divides by n, and `ddof=1` by n − 1.

    Σ (x − x̄)(y − ȳ) / (n − ddof).

    >>> covariance([1, 2, 3], [3, 5, 7], ddof=1)
    2.0
    """
    return co_deviation(x, y) / _freedom(len(x), ddof)


@public
def variance(values: Vector, *, ddof: int) -> float:
    """The variance of a list. `ddof=0` divides by n, and `ddof=1` by n − 1.

    Σ (x − x̄)² / (n − ddof).

    >>> variance([1, 2, 6], ddof=1)
    7.0
    """
    read = numbers(values, "values")
    return covariance(read, read, ddof=ddof)


@public
def standard_deviation(values: Vector, *, ddof: int) -> float:
    """The square root of `variance`. `ddof=0` divides by n, and `ddof=1` by n − 1.

    >>> standard_deviation([1, 5], ddof=0)
    2.0
    """
    return math.sqrt(variance(values, ddof=ddof))


@public
def scatter_matrix(X: Matrix | Vector) -> Array:
    """The summed outer products of the rows' deviations from their mean, divided by nothing.

    Σ (x − μ)(x − μ)ᵀ. At most 200 features.

    >>> scatter_matrix([[0, 0], [2, 4]])
    array([[2., 4.],
           [4., 8.]])
    """
    deviations = centred(features_of(X, "X"))
    return product(deviations.T, deviations)


@public
def covariance_matrix(X: Matrix | Vector, *, ddof: int) -> Array:
    """The covariance of the columns of X. `ddof=0` divides by n, and `ddof=1` by n − 1.

    Σ (x − μ)(x − μ)ᵀ / (n − ddof), with one row an example.

    >>> covariance_matrix([[0, 0], [2, 4]], ddof=0)
    array([[1., 2.],
           [2., 4.]])
    """
    return scatter_matrix(X) / _freedom(len(X), ddof)


@public
def z_score(x: float, *, mean: float, sd: float) -> float:
    """How many standard deviations x is above the mean.

    (x − μ) / σ. Undefined when σ is 0.

    >>> z_score(13, mean=10, sd=2)
    1.5
    """
    return total([number(x, "x"), -number(mean, "mean")]) / positive(sd, "sd")


@public
def standardise(X: Matrix | Vector, *, ddof: int) -> Array:
    """Each column as z-scores. A flat list is one column.

    (x − μ) / σ, where `ddof=0` divides the variance by n, and `ddof=1` by n − 1. Undefined for a
    constant column.

    >>> standardise([1, 3, 5], ddof=1)
    array([-1.,  0.,  1.])
    """
    deviations = centred(points_of(X, "X"))
    return _per_unit(X, deviations, np.sqrt((deviations**2).sum(axis=0) / _freedom(len(X), ddof)))


@public
def min_max_scale(X: Matrix | Vector, *, reference: Matrix | Vector | None = None) -> Array:
    """Each column moved onto the range 0 to 1. A flat list is one column.

    (x − min) / (max − min). To scale new points as the training set was, pass that set, or rows of
    its lows and highs, as `reference`. Undefined for a constant column.

    >>> min_max_scale([10, 20, 50])
    array([0.  , 0.25, 1.  ])
    """
    points = points_of(X, "X")
    known = points if reference is None else points_of(reference, "reference")
    same_length(points[0], known[0], "the rows of X and of reference")
    low = known.min(axis=0)
    return _per_unit(X, difference(points, low), difference(known.max(axis=0), low))


@public
def one_hot(value: Label, categories: Labels) -> Array:
    """A category as a vector with a 1 in its place among the categories and 0 elsewhere.

    >>> one_hot("green", ["red", "green", "blue"])
    array([0, 1, 0])
    """
    known = labels_of(categories, "categories")
    marks = np.array([int(category == labels_of([value], "value")[0]) for category in known])
    if marks.sum() != 1:
        raise UndefinedError("the value must occur exactly once among the categories")
    return marks
