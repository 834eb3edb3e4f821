"""Ridge and lasso."""

import math
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    non_negative,
    numbers,
    points_of,
    same_length,
    vector,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import elementwise, solve_symmetric


@public
def ridge_penalty(w: Vector, lam: float) -> float:
    """The L2 penalty on a weight vector.

    λ Σ wⱼ², with no half. Leave the intercept out of `w`.

    >>> ridge_penalty([1, 2], 0.5)
    2.5
    """
    return non_negative(lam, "lam") * sum(weight**2 for weight in numbers(w, "w"))


@public
def ridge_weights(X: Matrix | Vector, y: Vector, lam: float) -> Array:
    """The weights that minimise summed squared error plus λ‖w‖², with no intercept.

    (XᵀX + λI)⁻¹ Xᵀy, with one row of X an example; a flat X is one feature. For a mean loss pass
    n·λ. Undefined when that matrix is singular, which needs λ = 0.

    >>> ridge_weights([[1], [2]], [2, 4], 5)
    array([1.])
    """
    data, targets = points_of(X, "X"), vector(y, "y")
    same_length(data, targets, "X and y")
    penalised = data.T @ data + non_negative(lam, "lam") * np.eye(data.shape[1])
    return solve_symmetric(penalised, data.T @ targets, "XᵀX + λI")
