"""Odds, log-odds and odds ratios."""

import math
from typing import Any

from mlcore._arguments import Matrix, Vector, non_negative, number, positive, probability, rows_of
from mlcore._guard import UndefinedError, public
from mlcore._numerics import elementwise, ratio


@public
def odds_ratio(coefficient: float | Vector, change: float = 1) -> Any:
    """The factor on the odds when a feature rises by `change`, the others held fixed.

    exp(coefficient · change). A list of coefficients gives one ratio each.

    >>> round(odds_ratio(0.5, 2), 4)
    2.7183
    """
    step = number(change, "change")
    # Dividing makes a ratio too small to hold an error, as one too large is, rather than 0.
    return elementwise(
        lambda beta: math.exp(beta * step) if beta * step > 0 else 1 / math.exp(-beta * step),
        coefficient,
        "coefficient",
    )
