"""Principal component analysis."""

from itertools import accumulate
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    is_nested,
    matrix,
    non_negatives,
    probability,
    same_length,
    symmetric,
    vector,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import difference, total
from mlcore.linear_algebra import (
    _eigen,
    eigenvalues,
    eigenvector,
    quadratic_form,
    scalar_projection,
    unit_vector,
    vector_projection,
)
from mlcore.spread import covariance_matrix, scatter_matrix


def _covariance(values: Matrix, name: str) -> Array:
    read = symmetric(values, name)
    if _eigen(read)[0][-1] < 0:
        raise UndefinedError(f"{name} has a negative eigenvalue, so no data could give it")
    return read


def _from_mean(x: Vector | Matrix, mean: Vector) -> Array:
    points = matrix(x, "x") if is_nested(x, "x") else vector(x, "x")
    centre = vector(mean, "mean")
    same_length(points.T, centre, "x and mean")
    return difference(points, centre)


def _falling_shares(variances: Vector) -> list[float]:
    return sorted(explained_variance_ratios(variances).tolist(), reverse=True)


@public
def principal_variances(X: Matrix, *, ddof: int) -> Array:
    """The variance along each principal direction of the rows of X, from largest to smallest.

    The eigenvalues of `covariance_matrix`: `ddof=0` divides by n, and `ddof=1` by n − 1.

    >>> principal_variances([[1, 1], [3, 3]], ddof=0)
    array([2., 0.])
    """
    return eigenvalues(covariance_matrix(X, ddof=ddof))


@public
def principal_direction(X: Matrix, index: int = 0) -> Array:
    """A unit principal direction of the rows of X, 0 being that of greatest variance.

    Its first non-zero entry is positive. Undefined when its variance ties with another's. From a
    covariance matrix, use `eigenvector`.

    >>> principal_direction([[0, 0], [3, 4], [6, 8]])
    array([0.6, 0.8])
    """
    return eigenvector(scatter_matrix(X), index)


@public
def variance_along(covariance: Matrix, direction: Vector) -> float:
    """The variance of the data's projections onto a direction of any length.

    uᵀΣu / uᵀu.

    >>> round(variance_along([[2, 1], [1, 2]], [1, 1]), 4)
    3.0
    """
    return quadratic_form(_covariance(covariance, "covariance"), unit_vector(direction))


@public
def explained_variance_ratios(variances: Vector) -> Array:
    """Each component's share of the total variance, in the order given.

    λᵢ / Σ λⱼ. Undefined when they are all 0.

    >>> explained_variance_ratios([6, 3, 1])
    array([0.6, 0.3, 0.1])
    """
    read = non_negatives(variances, "variances")
    if not any(read):
        raise UndefinedError("there is no variance to explain")
    return np.array(read) / sum(read)


@public
def explained_variance(variances: Vector, kept: int) -> float:
    """The share of the total variance in the `kept` largest components, given in any order.

    >>> explained_variance([1, 4, 1, 2], 2)
    0.75
    """
    shares = _falling_shares(variances)
    return min(1.0, float(sum(shares[: whole(kept, "kept", 0, len(shares))])))


@public
def components_needed(variances: Vector, share: float) -> int:
    """The fewest components that explain at least this share of the variance.

    >>> components_needed([6, 3, 1], 0.9)
    2
    """
    wanted = probability(share, "share")
    reached = accumulate(_falling_shares(variances)[:-1], initial=0.0)
    return sum(total([so_far, -wanted]) < 0 for so_far in reached)


@public
def pca_score(x: Vector | Matrix, mean: Vector, direction: Vector) -> Any:
    """The coordinate of a point, or of each row, along a direction of any length, after centring.

    (x − μ)·u / ‖u‖. Its sign follows the direction's.

    >>> pca_score([3, 2], [1, 1], [3, 4])
    2.0
    """
    return scalar_projection(_from_mean(x, mean), direction)


@public
def pca_reconstruction(x: Vector | Matrix, mean: Vector, direction: Vector) -> Array:
    """A point, or each row, rebuilt from its `pca_score` on one direction.

    μ + score · u/‖u‖.

    >>> pca_reconstruction([3, 2], [1, 1], [3, 4])
    array([2.2, 2.6])
    """
    return difference(vector_projection(_from_mean(x, mean), direction), -vector(mean, "mean"))


@public
def reconstruction_error(x: Vector | Matrix, mean: Vector, direction: Vector) -> float:
    """The squared distance from a point to its `pca_reconstruction`, or the sum over rows.

    ‖x − μ‖² − score².

    >>> round(reconstruction_error([3, 2], [1, 1], [3, 4]), 4)
    1.0
    """
    deviations = _from_mean(x, mean)
    return float((difference(deviations, vector_projection(deviations, direction)) ** 2).sum())
