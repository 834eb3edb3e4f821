"""Kernels and their feature maps."""

import math
from itertools import combinations

import numpy as np

from mlcore._arguments import (
    MOST_FEATURES,
    Array,
    Matrix,
    Vector,
    at_most,
    flag,
    non_negative,
    number,
    point_of,
    points_of,
    positive,
    square,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, product, ratio, tied, total
from mlcore.distances import Point, _two_points, squared_distance
from mlcore.linear_algebra import eigenvalues

MOST_DEGREE = 20


@public
def polynomial_kernel(a: Point, b: Point, *, degree: int, constant: float) -> float:
    """The polynomial kernel, of degree at most 20.

    (a·b + constant)^degree.

    >>> polynomial_kernel([1, 2], [3, 1], degree=2, constant=1)
    36.0
    """
    base = affine(*_two_points(a, b), number(constant, "constant"))
    return base ** whole(degree, "degree", 1, MOST_DEGREE)


@public
def rbf_kernel(a: Point, b: Point, gamma: float) -> float:
    """The Gaussian kernel. For a width σ, γ is 1/(2σ²).

    exp(−γ‖a − b‖²). Once the exponent is below −745, the nearest float is 0.

    >>> round(rbf_kernel([0, 0], [1, 1], 0.5), 4)
    0.3679
    """
    return math.exp(-positive(gamma, "gamma") * squared_distance(a, b))


@public
def rbf_gamma(a: Point, b: Point, value: float) -> float:
    """The γ at which the Gaussian kernel of two points takes a given value.

    −ln(value) / ‖a − b‖². Needs two different points, and a value strictly between 0 and 1.

    >>> round(rbf_gamma([0, 0], [1, 1], 0.5), 4)
    0.3466
    """
    if not 0 < (similarity := number(value, "value")) < 1:
        raise UndefinedError("the value must be strictly between 0 and 1")
    why = "a point's kernel with itself is 1 for every γ"
    return ratio(-math.log(similarity), squared_distance(a, b), why)


@public
def gram_matrix(X: Matrix | Vector, *, degree: int = 1, constant: float = 0) -> Array:
    """The dot product of every pair of rows, or with options their `polynomial_kernel`.

    Kᵢⱼ = (xᵢ·xⱼ + constant)^degree. At most 200 rows.

    >>> gram_matrix([[1, 0], [1, 2]])
    array([[1., 1.],
           [1., 5.]])
    """
    points = points_of(X, "X")
    at_most(len(points), MOST_FEATURES, "rows")
    bases = product(points, points.T, number(constant, "constant"))
    return bases ** whole(degree, "degree", 1, MOST_DEGREE)


@public
def is_valid_gram(K: Matrix) -> bool:
    """Whether a matrix could hold a kernel's values: symmetric, with no negative eigenvalue.

    >>> is_valid_gram([[1, 2], [2, 1]])
    False
    """
    read = square(K, "K")
    return all(map(tied, read.flat, read.T.flat)) and bool(eigenvalues(read)[-1] >= 0)


@public
def quadratic_features(x: Point, *, constant: float) -> Array:
    """The feature map φ whose dot products are (a·b + constant)², for at most 20 features.

    The squares xᵢ², then √2 xᵢxⱼ for i < j; and, unless the constant c is 0, √(2c) xᵢ and c.

    >>> quadratic_features([1, 2], constant=0)
    array([1.        , 4.        , 2.82842712])
    """
    point, c = point_of(x, "x"), non_negative(constant, "constant")
    at_most(len(point), 20, "features")
    second = [u * u for u in point] + [math.sqrt(2) * u * v for u, v in combinations(point, 2)]
    return np.array(second + ([math.sqrt(2 * c) * u for u in point] + [c] if c else []))


@public
def polynomial_feature_count(features: int, degree: int, *, homogeneous: bool = False) -> int:
    """The dimension of a polynomial kernel's feature space, the constant feature included.

    C(d + p, p) for (a·b + 1)^p; with `homogeneous=true`, C(d + p − 1, p) for (a·b)^p.

    >>> polynomial_feature_count(2, 2)
    6
    """
    p = whole(degree, "degree", 1, MOST_DEGREE)
    return math.comb(whole(features, "features", 1) + p - flag(homogeneous, "homogeneous"), p)


@public
def kernel_squared_distance(*, aa: float, bb: float, ab: float) -> float:
    """The squared distance between two points in feature space, from three kernel values.

    K(a, a) + K(b, b) − 2K(a, b). Undefined for values that no kernel could give.

    >>> kernel_squared_distance(aa=1, bb=1, ab=0.25)
    1.5
    """
    own, other, between = number(aa, "aa"), number(bb, "bb"), number(ab, "ab")
    if not is_valid_gram([[own, between], [between, other]]):
        raise UndefinedError("no kernel gives these three values")
    return total([own, other, -2 * between])
