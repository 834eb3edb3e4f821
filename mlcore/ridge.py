"""Ridge and lasso."""

import math
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    features_of,
    is_list,
    non_negative,
    number,
    paired,
    point_of,
    positive,
    same_length,
    symmetric,
    vector,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, difference, divisor, elementwise, ratio, solve_symmetric, total
from mlcore.regression import (
    _errors,
    _normal_equations,
    _with_intercept,
    squared_loss,
    squared_loss_gradient,
)


@public
def ridge_penalty(w: Vector | float, lam: float) -> float:
    """The L2 penalty on a weight vector.

    λ Σ wⱼ², with no half. Leave the intercept out of `w`.

    >>> ridge_penalty([1, 2], 0.5)
    2.5
    """
    return non_negative(lam, "lam") * sum(weight**2 for weight in point_of(w, "w"))


@public
def ridge_weights(X: Matrix | Vector, y: Vector, lam: float) -> Array:
    """The weights that minimise summed squared error plus λ‖w‖², with no intercept.

    (XᵀX + λI)⁻¹ Xᵀy, with one row of X an example; a flat X is one feature. For a mean loss pass
    n·λ. Undefined when that matrix is singular, which needs λ to be 0 or negligible.

    >>> ridge_weights([[1], [2]], [2, 4], 5)
    array([1.])
    """
    strength = non_negative(lam, "lam")
    return _normal_equations(features_of(X, "X"), vector(y, "y"), strength, "XᵀX + λI")


@public
def ridge_from_products(xtx: Matrix, xty: Vector, lam: float) -> Array:
    """The `ridge_weights` when a question gives XᵀX and Xᵀy in place of the data.

    >>> ridge_from_products([[3, 0], [0, 1]], [8, 6], 1)
    array([2., 3.])
    """
    gram, moments = symmetric(xtx, "xtx"), vector(xty, "xty")
    same_length(gram, moments, "xtx and xty")
    return solve_symmetric(gram + non_negative(lam, "lam") * np.eye(len(gram)), moments, "XᵀX + λI")


@public
def ridge_with_intercept(X: Matrix | Vector, y: Vector, lam: float) -> Array:
    """The ridge coefficients [intercept, w₁, w₂, …], with summed loss and a free intercept.

    `ridge_weights` of the centred data, and then intercept = ȳ − w·x̄.

    >>> ridge_with_intercept([1, 2, 3], [3, 5, 7], 2)
    array([3., 1.])
    """
    return _with_intercept(X, y, non_negative(lam, "lam"), "XᵀX + λI")


@public
def ridge_objective(
    X: Matrix | Vector,
    y: Vector,
    w: Vector | float,
    lam: float,
    *,
    b: float = 0,
    reduction: str = "sum",
) -> float:
    """Squared error plus the L2 penalty.

    Σ (w·x + b − y)² + λ‖w‖². `reduction` ("sum", "half_sum", "mean" or "half_mean") scales the
    error alone: for a penalty of (λ/2)‖w‖², pass λ/2.

    >>> ridge_objective([[3, 1]], [7], [1, 2], 0.5)
    6.5
    """
    return squared_loss(X, y, w, b, reduction=reduction) + ridge_penalty(w, lam)


@public
def ridge_gradient(
    X: Matrix | Vector,
    y: Vector,
    w: Vector | float,
    lam: float,
    *,
    b: float = 0,
    reduction: str = "sum",
) -> Array:
    """The gradient of `ridge_objective` by the weights.

    2 Σ (w·x + b − y) x + 2λw, where `reduction` scales the first term alone.

    >>> ridge_gradient([[3, 1]], [7], [1, 2], 0.5)
    array([-11.,  -2.])
    """
    fit = squared_loss_gradient(X, y, w, b, reduction=reduction)
    return difference(fit, -2 * non_negative(lam, "lam") * np.array(point_of(w, "w")))


@public
def absolute_error_plus_l2(
    X: Matrix | Vector,
    y: Vector | float,
    w: Vector,
    lam: float,
    *,
    b: float = 0,
    reduction: str = "sum",
) -> float:
    """Absolute error plus the L2 penalty: an exam favourite, though not standard ridge.

    Σ |w·x + b − y| + λ‖w‖². When y is one number, X is that one example.

    >>> absolute_error_plus_l2([3, 1], 5, [1, 2], 0.5)
    2.5
    """
    rows: Any = X if is_list(y) else [X]
    errors = _errors(rows, point_of(y, "y"), w, b)
    return float(abs(errors).sum()) / divisor(reduction, len(errors)) + ridge_penalty(w, lam)


@public
def ridge_lambda(x: Vector, y: Vector, w: float) -> float:
    """The λ at which ridge on one feature, with summed loss and no intercept, gives the weight w.

    Σxy / w − Σx². Undefined unless w lies between 0, excluded, and the least-squares weight.

    >>> ridge_lambda([1, 2], [2, 4], 1)
    5.0
    """
    xs, ys = zip(*paired(x, y, "x", "y"), strict=True)
    why = "no single λ ≥ 0 gives that weight"
    lam = total([ratio(affine(xs, ys), number(w, "w"), why), -affine(xs, xs)])
    if lam < 0 or not any(xs):
        raise UndefinedError(why)
    return lam


@public
def ridge_shrinkage(sum_of_squares: float, lam: float) -> float:
    """The factor by which ridge shrinks the least-squares weight of an orthogonal feature.

    Σx² / (Σx² + λ), with summed loss; 1/(1 + λ) for an orthonormal feature. The weight's variance
    shrinks by the square of this.

    >>> ridge_shrinkage(6, 2)
    0.75
    """
    size = positive(sum_of_squares, "sum_of_squares")
    return size / (size + non_negative(lam, "lam"))


@public
def lasso_penalty(w: Vector | float, lam: float) -> float:
    """The L1 penalty on a weight vector.

    λ Σ |wⱼ|. Leave the intercept out of `w`.

    >>> lasso_penalty([1, -2], 0.5)
    1.5
    """
    return non_negative(lam, "lam") * sum(map(abs, point_of(w, "w")))


@public
def lasso_objective(
    X: Matrix | Vector,
    y: Vector,
    w: Vector | float,
    lam: float,
    *,
    b: float = 0,
    reduction: str = "sum",
) -> float:
    """Squared error plus the L1 penalty.

    Σ (w·x + b − y)² + λ Σ |wⱼ|, where `reduction` scales the error alone.

    >>> lasso_objective([[3, 1]], [7], [1, 2], 0.5)
    5.5
    """
    return squared_loss(X, y, w, b, reduction=reduction) + lasso_penalty(w, lam)


@public
def soft_threshold(z: float | Vector, threshold: float) -> Any:
    """Move a number, or each entry of a list, towards 0 by the threshold, stopping at 0.

    sign(z) · max(|z| − t, 0). With orthonormal features it turns least-squares weights into the
    lasso's: t = λ when the loss is half the summed squared error, and λ/2 when it is the sum.

    >>> soft_threshold([3, -0.5, -2], 1)
    array([ 2.,  0., -1.])
    """
    t = non_negative(threshold, "threshold")
    return elementwise(lambda value: math.copysign(max(total([abs(value), -t]), 0), value), z, "z")
