"""Logistic regression and softmax."""

import math
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    distribution,
    matrix,
    number,
    numbers,
    one_of,
    points_of,
    positives,
    probabilities,
    probability,
    same_length,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import elementwise


def _sigmoid(z: float) -> float:
    small = math.exp(-abs(z))  # never overflows
    return (1 if z >= 0 else small) / (1 + small)


@public
def sigmoid(z: float | Vector | Matrix) -> Any:
    """The logistic function of a number, or of each entry of a list.

    σ(z) = 1 / (1 + e⁻ᶻ). Far out, the nearest float is 1 (z > 37) or 0 (z < −745).

    >>> sigmoid(0)
    0.5
    """
    return elementwise(_sigmoid, z, "z")
