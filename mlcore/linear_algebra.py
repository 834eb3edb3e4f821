"""Directions, projections and eigenvectors."""

import math
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    features_of,
    number,
    place,
    plane_points,
    same_length,
    square,
    symmetric,
    vector,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import NOISE, TIE, product
from mlcore.linear_classifiers import _length, signed_distance


def _without_noise(values: Array) -> Array:
    return values * (abs(values) > NOISE * abs(values).max())


def _oriented(direction: Array) -> Array:
    """The unit vector along a line, signed so that its first non-zero entry is positive."""
    clean = _without_noise(direction)
    return clean / math.copysign(_length(clean), clean[clean.nonzero()[0][0]])


def _eigen(A: Array) -> tuple[Array, Array]:
    """A symmetric matrix's eigenvalues, falling, and its eigenvectors as rows."""
    values, vectors = np.linalg.eigh(A)
    return _without_noise(values[::-1]), vectors.T[::-1]


def _eigenvector(values: Array, vectors: Array, index: int) -> Array:
    if np.count_nonzero(abs(values - values[index]) <= TIE * abs(values).max()) > 1:
        raise UndefinedError("that eigenvalue is repeated, so its direction is not unique")
    return _oriented(vectors[index])


@public
def unit_vector(v: Vector) -> Array:
    """The vector of length 1 that points the same way.

    v / ‖v‖. Undefined when v is 0.

    >>> unit_vector([3, -4])
    array([ 0.6, -0.8])
    """
    read = vector(v, "v")
    return read / _length(read)


@public
def scalar_projection(x: Vector | Matrix, direction: Vector) -> Any:
    """The coordinate of a point, or of each row, along a direction of any length.

    x·u / ‖u‖. Nothing is centred. Undefined when the direction is 0.

    >>> scalar_projection([2, 1], [3, 4])
    2.0
    """
    return signed_distance(x, direction)


@public
def vector_projection(x: Vector | Matrix, direction: Vector) -> Array:
    """The nearest point to x, or to each row, on the line through the origin along a direction.

    (x·u / u·u) u.

    >>> vector_projection([2, 1], [3, 4])
    array([1.2, 1.6])
    """
    return np.multiply.outer(scalar_projection(x, direction), unit_vector(direction))


@public
def quadratic_form(A: Matrix, u: Vector) -> float:
    """The number uᵀAu. The vector is used as it is, not scaled to length 1.

    >>> quadratic_form([[2, 1], [1, 3]], [1, 2])
    18.0
    """
    form, direction = square(A, "A"), vector(u, "u")
    same_length(form, direction, "A and u")
    return float(product(direction, product(form, direction)))


@public
def matrix_rank(A: Matrix) -> int:
    """The number of linearly independent columns, float noise aside.

    Use it in `require` to keep a matrix invertible.

    >>> matrix_rank([[1, 2], [2, 4]])
    1
    """
    return int(np.count_nonzero(singular_values(A)))


@public
def singular_values(A: Matrix) -> Array:
    """The singular values of any matrix, from largest to smallest.

    They are the square roots of the eigenvalues of AᵀA or AAᵀ, whichever is the smaller matrix.

    >>> singular_values([[0, -3], [2, 0]])
    array([3., 2.])
    """
    return _without_noise(np.linalg.svd(features_of(A, "A"), compute_uv=False))


@public
def eigenvalues(A: Matrix) -> Array:
    """The eigenvalues of a symmetric matrix, from largest to smallest.

    >>> eigenvalues([[2, 1], [1, 2]])
    array([3., 1.])
    """
    return _eigen(symmetric(A, "A"))[0]


@public
def eigenvector(A: Matrix, index: int = 0) -> Array:
    """The unit eigenvector of a symmetric matrix for `eigenvalues(A)[index]`.

    Its first non-zero entry is positive. Undefined when that eigenvalue is repeated.

    >>> eigenvector([[2, 1], [1, 2]], 1)
    array([ 0.70710678, -0.70710678])
    """
    values, vectors = _eigen(symmetric(A, "A"))
    return _eigenvector(values, vectors, place(index, "index", values))


@public
def rotate_points(X: Matrix, degrees: float) -> Array:
    """Points in the plane, one a row, turned anticlockwise about the origin.

    (x cos θ − y sin θ, x sin θ + y cos θ).

    >>> rotate_points([[2, 0]], 90)
    array([[0., 2.]])
    """
    angle = math.radians(number(degrees, "degrees") % 360)
    cos, sin = _without_noise(np.array([math.cos(angle), math.sin(angle)]))
    return product(plane_points(X, "X"), np.array([[cos, sin], [-sin, cos]]))


@public
def rotation_angle(trace: float) -> float:
    """The size in degrees, from 0 to 180, of a rotation of 3-D space whose matrix has this trace.

    The trace, which is also the sum of the eigenvalues, is 1 + 2 cos θ.

    >>> rotation_angle(1)
    90.0
    """
    if not -1 <= (read := number(trace, "trace")) <= 3:
        raise UndefinedError(f"a rotation's trace is from -1 to 3, but this is {read:g}")
    return math.degrees(math.acos((read - 1) / 2))
