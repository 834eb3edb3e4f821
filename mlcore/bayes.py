"""Bayes' rule and naive Bayes inference."""

import math

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    distribution,
    is_nested,
    items,
    non_negatives,
    same_length,
)
from mlcore._guard import UndefinedError, public


def _factors(priors: Vector, likelihoods: Vector | Matrix) -> list[list[float]]:
    """For each class, its prior and then its likelihoods."""
    if is_nested(likelihoods, "likelihoods"):
        rows = [non_negatives(row, "likelihoods") for row in items(likelihoods, "likelihoods")]
    else:
        rows = [[value] for value in non_negatives(likelihoods, "likelihoods")]
    shares = distribution(priors, "priors")
    same_length(shares, rows, "priors and likelihoods")
    for row in rows:
        same_length(rows[0], row, "the rows of likelihoods")
    return [[prior, *row] for prior, row in zip(shares, rows, strict=True)]


def _scaled_scores(priors: Vector, likelihoods: Vector | Matrix) -> list[float]:
    """The joint scores times one power of two, so that long products do not underflow."""
    scores = [_split_product(row) for row in _factors(priors, likelihoods)]
    powers = [power for mantissa, power in scores if mantissa]
    if not powers:
        raise UndefinedError("every class has a joint score of 0, so the posterior is 0/0")
    largest = max(powers)
    return [math.ldexp(mantissa, power - largest) for mantissa, power in scores]


def _split_product(factors: list[float]) -> tuple[float, int]:
    mantissa, power = 1.0, 0
    for factor in factors:
        mantissa, shift = math.frexp(mantissa * factor)
        power += shift
    return mantissa, power


@public
def posterior(priors: Vector, likelihoods: Vector | Matrix) -> Array:
    """Each class's probability given the observation, by Bayes' rule.

    P(c) P(x | c) / Σ P(k) P(x | k). Give one likelihood a class, or one row a class to have its
    entries multiplied, as naive Bayes does. Undefined when every joint score is 0.

    >>> posterior([0.5, 0.5], [0.2, 0.6])
    array([0.25, 0.75])
    """
    scores = _scaled_scores(priors, likelihoods)
    return np.array(scores) / sum(scores)


@public
def error_probability(priors: Vector, likelihoods: Vector | Matrix) -> float:
    """The chance that the most probable class is wrong, for this observation.

    1 − max P(c | x). The arguments are those of `posterior`.

    >>> error_probability([0.5, 0.5], [0.2, 0.6])
    0.25
    """
    scores = sorted(_scaled_scores(priors, likelihoods))
    return sum(scores[:-1]) / sum(scores)
