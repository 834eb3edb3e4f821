"""Gaussian naive Bayes."""

import math

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    distribution,
    number,
    numbers,
    point_of,
    points_of,
    positive,
    same_length,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import exponential, total
from mlcore.logistic import softmax


def _log_density(x: float, mean: float, variance: float) -> float:
    spread = positive(variance, "a variance")
    return -((x - mean) ** 2 / spread + math.log(2 * math.pi * spread)) / 2


def _log_densities(x: Vector | float, means: Matrix | Vector, variances: Matrix | Vector) -> Array:
    point, centres, spreads = (
        point_of(x, "x"),
        points_of(means, "means"),
        points_of(variances, "variances"),
    )
    if centres.shape != spreads.shape:
        raise UndefinedError("means and variances must have the same shape")
    same_length(centres[0], point, "each row of means and x")
    rows = zip(centres.tolist(), spreads.tolist(), strict=True)
    return np.array([list(map(_log_density, point, mu, var)) for mu, var in rows])


def _log_prior_odds(priors: Vector) -> float:
    read = distribution(priors, "priors")
    if len(read) != 2 or not all(read):
        raise UndefinedError("a boundary needs two classes, each with a prior above 0")
    return math.log(read[1] / read[0])


def _log_odds_terms(means: Matrix | Vector, variances: Matrix | Vector) -> list[list[float]]:
    """For each feature, the a, b and c of ln(p₂(x)/p₁(x)) = ax² + bx + c."""
    centres, spreads = points_of(means, "means"), points_of(variances, "variances")
    if len(centres) != 2 or centres.shape != spreads.shape:
        raise UndefinedError(
            "means and variances must each cover the same two classes and features"
        )
    positive(spreads.min(), "a variance")
    return [
        [
            total([1 / v1, -1 / v2]) / 2,
            total([m2 / v2, -m1 / v1]),
            total([m1**2 / v1, -(m2**2) / v2, math.log(v1 / v2)]) / 2,
        ]
        for m1, m2, v1, v2 in np.vstack([centres, spreads]).T.tolist()
    ]


def _shared(variances: Vector | float) -> list[list[float]]:
    return [point_of(variances, "variances")] * 2


@public
def gaussian_density(x: float, *, mean: float, variance: float) -> float:
    """The normal density at x. Note that it takes the variance, not the standard deviation.

    exp(−(x − μ)² / 2σ²) / √(2πσ²). A density too small for a float is an error, not 0.

    >>> round(gaussian_density(1, mean=1, variance=4), 4)
    0.1995
    """
    return exponential(_log_density(number(x, "x"), number(mean, "mean"), variance))


@public
def gaussian_likelihoods(
    x: Vector | float, means: Matrix | Vector, variances: Matrix | Vector
) -> Array:
    """The densities p(xⱼ | c): a row a class, a column a feature, as `means` and `variances` are.

    With one feature, x may be a number and the others flat lists with one entry a class.

    >>> gaussian_likelihoods(0, [0, 1], [1, 1])
    array([[0.39894228],
           [0.24197072]])
    """
    rows = _log_densities(x, means, variances).tolist()
    return np.array([list(map(exponential, row)) for row in rows])


@public
def gaussian_nb_posterior(
    x: Vector | float, priors: Vector, means: Matrix | Vector, variances: Matrix | Vector
) -> Array:
    """Each class's Gaussian naive Bayes posterior at x.

    P(c) Π p(xⱼ | c), normalised, with the arguments of `gaussian_likelihoods`.

    >>> gaussian_nb_posterior(1, [0.25, 0.75], [0, 2], [1, 1])
    array([0.25, 0.75])
    """
    shares, logs = distribution(priors, "priors"), _log_densities(x, means, variances).sum(axis=1)
    same_length(shares, logs, "priors and means")
    result, possible = np.array(shares), np.flatnonzero(shares)
    result[possible] = softmax(np.log(result[possible]) + logs[possible])
    return result


@public
def gaussian_boundaries(priors: Vector, means: Vector, variances: Vector) -> list[float]:
    """The values of a single feature at which two classes' posteriors are equal, ascending.

    Equal variances give one, (μ₁ + μ₂)/2 + σ² ln(P₁/P₂)/(μ₂ − μ₁). Unequal ones give two, one or
    none. Undefined when the classes are the same in everything.

    >>> gaussian_boundaries([0.5, 0.5], [0, 4], [1, 1])
    [2.0]
    """
    [[a, b, c]] = _log_odds_terms(numbers(means, "means"), numbers(variances, "variances"))
    c = total([c, _log_prior_odds(priors)])
    if a == b == c == 0:
        raise UndefinedError("the two classes are identical, so they tie everywhere")
    if a == 0:
        return [-c / b] if b else []
    discriminant = total([b * b, -4 * a * c])
    if discriminant <= 0:
        return [-b / (2 * a)] if discriminant == 0 else []
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2  # the form that avoids cancellation
    return sorted([q / a, c / q])


@public
def gaussian_nb_weights(means: Matrix | Vector, variances: Vector | float) -> Array:
    """The w of the second class's log-odds w·x + b, when the classes share each variance.

    wⱼ = (μ₂ⱼ − μ₁ⱼ) / σⱼ². `means` has a row a class, and `variances` one entry a feature.

    >>> gaussian_nb_weights([[0, 1], [4, 2]], [2, 1])
    array([2., 1.])
    """
    return np.array([b for _, b, _ in _log_odds_terms(means, _shared(variances))])


@public
def gaussian_nb_bias(priors: Vector, means: Matrix | Vector, variances: Vector | float) -> float:
    """The b that goes with `gaussian_nb_weights`.

    ln(P₂/P₁) + Σ (μ₁ⱼ² − μ₂ⱼ²) / 2σⱼ².

    >>> gaussian_nb_bias([0.5, 0.5], [[0, 1], [4, 2]], [2, 1])
    -5.5
    """
    constants = [c for _, _, c in _log_odds_terms(means, _shared(variances))]
    return total([*constants, _log_prior_odds(priors)])
