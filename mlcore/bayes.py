"""Bayes' rule and naive Bayes inference."""

import math

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    count_rows,
    distribution,
    is_nested,
    items,
    matrix,
    non_negatives,
    positives,
    probabilities,
    probability,
    same_length,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import tied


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


@public
def joint_scores(priors: Vector, likelihoods: Vector | Matrix) -> Array:
    """Each class's prior times its likelihood: the numerators of Bayes' rule.

    P(c) · Π P(xⱼ | c). The arguments are those of `posterior`. A score too small for a float is an
    error, not 0.

    >>> joint_scores([0.5, 0.5], [[0.2, 0.5], [0.6, 0.1]])
    array([0.05, 0.03])
    """
    rows = _factors(priors, likelihoods)
    scores = [math.prod(row) for row in rows]
    if any(score == 0 and all(row) for score, row in zip(scores, rows, strict=True)):
        raise UndefinedError("a joint score is too small to hold as a number")
    return np.array(scores)


@public
def marginal_likelihood(priors: Vector, likelihoods: Vector | Matrix) -> float:
    """The probability of the observation, or evidence: the denominator of Bayes' rule.

    Σ P(c) P(x | c). The arguments are those of `posterior`.

    >>> marginal_likelihood([0.5, 0.5], [0.2, 0.6])
    0.4
    """
    return float(joint_scores(priors, likelihoods).sum())


@public
def prior_for_posterior(target: float, likelihoods: Vector) -> float:
    """The prior of the first of two classes that gives it the target posterior.

    t·L₂ / (t·L₂ + (1 − t)·L₁). A target of 0.5 gives the prior at which the decision flips.
    Undefined when a likelihood is 0.

    >>> prior_for_posterior(0.5, [0.25, 0.75])
    0.75
    """
    t, read = probability(target, "target"), non_negatives(likelihoods, "likelihoods")
    if len(read) != 2 or not all(read):
        raise UndefinedError("likelihoods must be two numbers above 0")
    return t * read[1] / (t * read[1] + (1 - t) * read[0])


@public
def bernoulli_likelihoods(p: Matrix, x: Vector) -> Array:
    """The factors P(xⱼ | c) for 0/1 features, one row a class, ready for `posterior`.

    `p` holds P(xⱼ = 1 | c), one row a class. An absent feature gives 1 − p.

    >>> bernoulli_likelihoods([[0.8, 0.3], [0.1, 0.6]], [1, 0])
    array([[0.8, 0.7],
           [0.1, 0.4]])
    """
    present, chances = positives(x, "x"), matrix(p, "p")
    probabilities(chances.ravel(), "p")
    same_length(chances[0], present, "each row of p and x")
    return np.where(present, chances, 1 - chances)


@public
def is_independent(joint: Matrix) -> bool:
    """Whether two variables are independent, from their table of joint counts or probabilities.

    True when every cell is its row's sum times its column's sum over the whole. For conditional
    independence, ask of each class's table.

    >>> is_independent([[2, 4], [3, 6]])
    True
    """
    cells = np.array(count_rows(joint, "joint"))
    if not cells.any():
        raise UndefinedError("the table is all 0")
    expected = np.outer(cells.sum(axis=1), cells.sum(axis=0) / cells.sum())
    return all(map(tied, cells.flat, expected.flat))
