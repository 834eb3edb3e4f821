"""Fisher's linear discriminant."""

import numpy as np

from mlcore._arguments import Array, Matrix, Vector, numbers, paired, same_length
from mlcore._guard import UndefinedError, public
from mlcore._numerics import (
    difference,
    is_positive_definite,
    ratio,
    solve_symmetric,
    total,
)
from mlcore.linear_algebra import _eigen, _eigenvector, quadratic_form, unit_vector
from mlcore.linear_classifiers import linear_score
from mlcore.pca import _covariance
from mlcore.spread import centroid, scatter_matrix


def _gap(first_mean: Vector, second_mean: Vector) -> Array:
    pairs = paired(first_mean, second_mean, "the first mean", "the second mean")
    return np.array([total([second, -first]) for first, second in pairs])


def _scatters(between: Matrix, within: Matrix) -> tuple[Array, Array]:
    S_B, S_W = _covariance(between, "between"), _covariance(within, "within")
    same_length(S_B, S_W, "between and within")
    return S_B, S_W


def _generalised_eigen(between: Matrix, within: Matrix) -> tuple[Array, Array]:
    """Solve S_B u = λ S_W u, by whitening with S_W = LLᵀ to keep the problem symmetric."""
    S_B, S_W = _scatters(between, within)
    if not is_positive_definite(S_W):
        raise UndefinedError("the within-class scatter is singular, so it has no inverse")
    whiten = np.linalg.inv(np.linalg.cholesky(S_W))
    values, vectors = _eigen(whiten @ S_B @ whiten.T)
    return values, vectors @ whiten


@public
def within_class_scatter(first: Matrix | Vector, second: Matrix | Vector) -> Array:
    """S_W of two classes, each given as its rows.

    The sum of their `scatter_matrix`, divided by nothing.

    >>> within_class_scatter([[0, 0], [2, 0]], [[5, 1], [5, 5]])
    array([[2., 0.],
           [0., 8.]])
    """
    S_1, S_2 = scatter_matrix(first), scatter_matrix(second)
    same_length(S_1, S_2, "the rows of first and second")
    return difference(S_1, -S_2)


@public
def between_class_scatter(first: Matrix | Vector, second: Matrix | Vector) -> Array:
    """S_B of two classes, each given as its rows. For given means, pass [μ₁] and [μ₂].

    (μ₂ − μ₁)(μ₂ − μ₁)ᵀ, not weighted by the classes' sizes.

    >>> between_class_scatter([[0, 0], [2, 0]], [[5, 1], [5, 5]])
    array([[16., 12.],
           [12.,  9.]])
    """
    gap = _gap(centroid(first), centroid(second))
    return np.outer(gap, gap)


@public
def fisher_ratio(u: Vector, between: Matrix, within: Matrix) -> float:
    """Fisher's criterion for a direction, whose length and sign do not matter.

    J(u) = uᵀS_B u / uᵀS_W u. Undefined when the denominator is 0.

    >>> fisher_ratio([1, 0], [[16, 12], [12, 9]], [[2, 0], [0, 8]])
    8.0
    """
    S_B, S_W = _scatters(between, within)
    why = "there is no within-class scatter along that direction"
    return ratio(quadratic_form(S_B, u), quadratic_form(S_W, u), why)


@public
def projected_fisher_ratio(first: Vector, second: Vector) -> float:
    """Fisher's criterion for two classes already projected onto a line.

    (m₂ − m₁)² / (s₁² + s₂²), where each s² is a sum of squared deviations, not a variance.

    >>> projected_fisher_ratio([0, 2], [4, 6])
    4.0
    """
    a, b = numbers(first, "first"), numbers(second, "second")
    return fisher_ratio([1], between_class_scatter(a, b), within_class_scatter(a, b))


@public
def fisher_weights(first_mean: Vector, second_mean: Vector, within: Matrix) -> Array:
    """The direction that maximises Fisher's criterion, not scaled to length 1.

    S_W⁻¹(μ₂ − μ₁), so the second class projects higher. Undefined when S_W is singular.

    >>> fisher_weights([1, 0], [5, 3], [[2, 0], [0, 8]])
    array([2.   , 0.375])
    """
    gap, S_W = _gap(first_mean, second_mean), _covariance(within, "within")
    same_length(gap, S_W, "the means and within")
    return solve_symmetric(S_W, gap, "the within-class scatter")


@public
def fisher_direction(first: Matrix | Vector, second: Matrix | Vector) -> Array:
    """The unit Fisher direction of two classes, each given as its rows, from first to second.

    `fisher_weights`, scaled to length 1. Undefined when the means are equal or S_W is singular.

    >>> fisher_direction([[0, 0], [2, 0]], [[4, 3], [4, 5]])
    array([0.6, 0.8])
    """
    within = within_class_scatter(first, second)
    return unit_vector(fisher_weights(centroid(first), centroid(second), within))


@public
def fisher_threshold(u: Vector, first_mean: Vector, second_mean: Vector) -> float:
    """The point half-way between the projected means, with u used as it is.

    u·(μ₁ + μ₂)/2.

    >>> fisher_threshold([2, 1], [1, 0], [5, 3])
    7.5
    """
    return (
        total([linear_score(numbers(mean, "a mean"), u) for mean in (first_mean, second_mean)]) / 2
    )


@public
def fisher_eigenvalues(between: Matrix, within: Matrix) -> Array:
    """The eigenvalues of S_W⁻¹S_B, falling. The first is the highest `fisher_ratio`.

    Undefined when S_W is singular.

    >>> fisher_eigenvalues([[16, 12], [12, 9]], [[2, 0], [0, 8]])
    array([9.125, 0.   ])
    """
    return _generalised_eigen(between, within)[0]


@public
def fisher_eigenvector(between: Matrix, within: Matrix) -> Array:
    """The unit eigenvector of S_W⁻¹S_B with the largest eigenvalue.

    Its first non-zero entry is positive. Undefined when that eigenvalue is repeated.

    >>> fisher_eigenvector([[9, 12], [12, 16]], [[2, 0], [0, 2]])
    array([0.6, 0.8])
    """
    return _eigenvector(*_generalised_eigen(between, within), 0)
