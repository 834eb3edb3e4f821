"""Odds, log-odds and odds ratios."""

import math
from typing import Any

from mlcore._arguments import (
    Matrix,
    Vector,
    count_rows,
    non_negative,
    number,
    positive,
    probability,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import elementwise, exponential, ratio


@public
def odds_ratio(coefficient: float | Vector, change: float = 1) -> Any:
    """The factor on the odds when a feature rises by `change`, the others held fixed.

    exp(coefficient · change). A list of coefficients gives one ratio each.

    >>> round(odds_ratio(0.5, 2), 4)
    2.7183
    """
    step = number(change, "change")
    return elementwise(lambda beta: exponential(beta * step), coefficient, "coefficient")


def _odds(p: float) -> float:
    return ratio(probability(p, "p"), 1 - p, "a probability of 1 has infinite odds")


def _logit(p: float) -> float:
    if p == 0:
        raise UndefinedError("a probability of 0 has no finite log-odds")
    return math.log(_odds(p))


@public
def odds(p: float | Vector) -> Any:
    """The odds in favour of an event with probability p, or of each in a list.

    p / (1 − p). Undefined at p = 1.

    >>> odds(0.75)
    3.0
    """
    return elementwise(_odds, p, "p")


@public
def probability_from_odds(odds: float | Vector) -> Any:
    """The probability of an event with these odds in favour, or of each in a list.

    odds / (1 + odds).

    >>> probability_from_odds(3)
    0.75
    """
    return elementwise(lambda value: non_negative(value, "odds") / (1 + value), odds, "odds")


@public
def logit(p: float | Vector) -> Any:
    """The natural log-odds of a probability, or of each in a list: the inverse of `sigmoid`.

    ln(p / (1 − p)). Undefined at 0 and 1.

    >>> round(logit(0.75), 4)
    1.0986
    """
    return elementwise(_logit, p, "p")


@public
def coefficient_from_odds_ratio(factor: float, change: float = 1) -> float:
    """The coefficient for which a rise of `change` multiplies the odds by `factor`.

    ln(factor) / change. Undefined when the change is 0.

    >>> round(coefficient_from_odds_ratio(2), 4)
    0.6931
    """
    why = "a change of 0 says nothing about the coefficient"
    return ratio(math.log(positive(factor, "factor")), number(change, "change"), why)


@public
def change_for_odds_ratio(factor: float, coefficient: float) -> float:
    """The rise in a feature that multiplies the odds by `factor`.

    ln(factor) / coefficient. Undefined when the coefficient is 0.

    >>> round(change_for_odds_ratio(2, 0.1), 4)
    6.9315
    """
    why = "a feature with a coefficient of 0 cannot change the odds"
    return ratio(math.log(positive(factor, "factor")), number(coefficient, "coefficient"), why)


def _two_by_two(counts: Matrix) -> list[list[float]]:
    rows = count_rows(counts, "counts")
    if len(rows) != 2 or len(rows[0]) != 2:
        raise UndefinedError("counts must be a 2 by 2 table")
    return rows


@public
def odds_ratio_from_table(counts: Matrix) -> float:
    """The first group's odds over the second's, from one row [events, non-events] a group.

    ad / bc for [[a, b], [c, d]]. Undefined when b or c is 0.

    >>> odds_ratio_from_table([[30, 10], [20, 40]])
    6.0
    """
    (a, b), (c, d) = _two_by_two(counts)
    return ratio(a * d, b * c, "the odds ratio ad/bc is undefined when b or c is 0")


@public
def relative_risk(counts: Matrix) -> float:
    """The first group's probability over the second's, from one row [events, non-events] a group.

    (a/(a + b)) / (c/(c + d)) for [[a, b], [c, d]]. It is what an odds ratio is often mistaken for.

    >>> relative_risk([[30, 10], [20, 40]])
    2.25
    """
    (a, b), (c, d) = _two_by_two(counts)
    why = "the relative risk is undefined when the first group is empty or the second has no events"
    return ratio(a * (c + d), c * (a + b), why)


@public
def odds_ratio_between(before: float, after: float) -> float:
    """The factor on the odds when a probability moves from `before` to `after`.

    odds(after) / odds(before). Undefined when either is 1, or `before` is 0.

    >>> odds_ratio_between(0.5, 0.75)
    3.0
    """
    start, end = probability(before, "before"), probability(after, "after")
    return ratio(_odds(end), _odds(start), "no factor moves odds of 0")


@public
def probability_after_odds_ratio(p: float, factor: float) -> float:
    """The new probability once the odds of p are multiplied by `factor`.

    factor · p / (1 − p + factor · p).

    >>> probability_after_odds_ratio(0.5, 3)
    0.75
    """
    start = probability(p, "p")
    scaled = positive(factor, "factor") * start
    return scaled / (1 - start + scaled)


@public
def probability_after_change(p: float, coefficient: float, change: float = 1) -> float:
    """The new probability once a feature rises by `change`, the others held fixed.

    σ(logit(p) + coefficient · change).

    >>> round(probability_after_change(0.5, 0.5, 2), 4)
    0.7311
    """
    return probability_after_odds_ratio(p, odds_ratio(number(coefficient, "coefficient"), change))
