"""Least squares and the losses of regression."""

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    features_of,
    flag,
    non_negative,
    number,
    paired,
    points_of,
    same_length,
    vector,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import (
    centred,
    difference,
    divisor,
    mean_point,
    product,
    ratio,
    solve_symmetric,
    total,
)
from mlcore.linear_classifiers import _scores
from mlcore.spread import co_deviation


def _errors(X: Matrix | Vector, y: Vector, w: Vector | float, b: float) -> Array:
    """Each prediction less its target."""
    predictions, targets = _scores(X, w, b), vector(y, "y")
    same_length(predictions, targets, "X and y")
    return difference(predictions, targets)


def _normal_equations(data: Array, targets: Array, lam: float, name: str) -> Array:
    same_length(data, targets, "X and y")
    penalised = data.T @ data + lam * np.eye(data.shape[1])
    return solve_symmetric(penalised, product(data.T, targets), name)


def _with_intercept(X: Matrix | Vector, y: Vector, lam: float, name: str) -> Array:
    data, targets = features_of(X, "X"), points_of(vector(y, "y"), "y")
    w = _normal_equations(centred(data), centred(targets)[:, 0], lam, name)
    return np.array([total([targets.mean(), *(-w * data.mean(axis=0))]), *w])


@public
def least_squares(X: Matrix | Vector, y: Vector, *, intercept: bool = True) -> Array:
    """The least-squares coefficients [intercept, w₁, w₂, …], with one row of X an example.

    They solve XᵀXw = Xᵀy. A flat X is one feature. With `intercept=false` the fit passes through
    the origin and only the weights are returned. Undefined when the features are collinear.

    >>> least_squares([1, 2, 3], [3, 5, 7])
    array([1., 2.])
    """
    if flag(intercept, "intercept"):
        return _with_intercept(X, y, 0, "XᵀX")
    return _normal_equations(features_of(X, "X"), vector(y, "y"), 0, "XᵀX")


@public
def regression_slope(x: Vector, y: Vector) -> float:
    """The slope of the least-squares line, fitted with an intercept.

    Σ(x − x̄)(y − ȳ) / Σ(x − x̄)². Undefined when x is constant.

    >>> regression_slope([1, 2, 3], [3, 5, 7])
    2.0
    """
    return ratio(co_deviation(x, y), co_deviation(x, x), "x is constant, so the slope is 0/0")


@public
def regression_intercept(x: Vector, y: Vector, *, slope: float | None = None) -> float:
    """The intercept of the least-squares line.

    ȳ − slope · x̄, with the fitted slope unless one is given. Undefined when x is constant.

    >>> regression_intercept([1, 2, 3], [3, 5, 7])
    1.0
    """
    x_mean, y_mean = mean_point(paired(x, y, "x", "y"))
    rise = regression_slope(x, y) if slope is None else number(slope, "slope")
    return total([y_mean, -rise * x_mean])


@public
def residuals(y: Vector, predicted: Vector) -> Array:
    """Each target less its prediction.

    y − ŷ.

    >>> residuals([3, 5], [2, 7])
    array([ 1., -2.])
    """
    return np.array([total([a, -b]) for a, b in paired(y, predicted, "y", "predicted")])


@public
def residual_sum_of_squares(y: Vector, predicted: Vector) -> float:
    """The summed squared error, RSS.

    Σ (y − ŷ)².

    >>> residual_sum_of_squares([3, 5], [2, 7])
    5.0
    """
    errors = residuals(y, predicted)
    return float(errors @ errors)


@public
def total_sum_of_squares(y: Vector) -> float:
    """The summed squared deviation from the mean, TSS.

    Σ (y − ȳ)².

    >>> total_sum_of_squares([1, 2, 6])
    14.0
    """
    return co_deviation(y, y)


@public
def mean_squared_error(y: Vector, predicted: Vector) -> float:
    """The mean of the squared errors, with no half.

    Σ (y − ŷ)² / n.

    >>> mean_squared_error([3, 5], [2, 7])
    2.5
    """
    return residual_sum_of_squares(y, predicted) / len(y)


@public
def mean_absolute_error(y: Vector, predicted: Vector) -> float:
    """The mean size of the errors.

    Σ |y − ŷ| / n.

    >>> mean_absolute_error([3, 5], [2, 7])
    1.5
    """
    return float(abs(residuals(y, predicted)).sum()) / len(y)


@public
def r_squared(y: Vector, predicted: Vector) -> float:
    """The share of the targets' variation that the predictions explain.

    1 − RSS/TSS, negative for predictions worse than the mean. Undefined when y is constant.

    >>> r_squared([1, 3, 5], [2, 3, 4])
    0.75
    """
    rss, tss = residual_sum_of_squares(y, predicted), total_sum_of_squares(y)
    return r_squared_from_sums(rss=rss, tss=tss)


@public
def r_squared_from_sums(*, rss: float, tss: float) -> float:
    """R² from the residual and total sums of squares.

    1 − RSS/TSS. Undefined when TSS is 0.

    >>> r_squared_from_sums(rss=2, tss=8)
    0.75
    """
    why = "R² is undefined when the targets are constant, as TSS is then 0"
    return total([1, -ratio(non_negative(rss, "rss"), non_negative(tss, "tss"), why)])


@public
def adjusted_r_squared(r2: float, *, examples: int, features: int) -> float:
    """R² with a charge for each feature, the intercept not counted among them.

    1 − (1 − R²)(n − 1)/(n − p − 1). Needs n > p + 1.

    >>> adjusted_r_squared(0.75, examples=11, features=2)
    0.6875
    """
    p = whole(features, "features")
    n = whole(examples, "examples", p + 2)
    if (score := number(r2, "r2")) > 1:
        raise UndefinedError("R² cannot be above 1")
    return total([1, -(1 - score) * (n - 1) / (n - p - 1)])


@public
def squared_loss(
    X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0, *, reduction: str = "sum"
) -> float:
    """The squared error of a linear model on the rows of X.

    Σ (w·x + b − y)². `reduction` is "sum", "half_sum", "mean" or "half_mean".

    >>> squared_loss([[1], [2]], [2, 5], [1])
    10.0
    """
    errors = _errors(X, y, w, b)
    return float(errors @ errors) / divisor(reduction, len(errors))


@public
def squared_loss_gradient(
    X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0, *, reduction: str = "sum"
) -> Array:
    """The gradient of `squared_loss` by the weights.

    2 Σ (w·x + b − y) x, scaled as the loss is by `reduction`.

    >>> squared_loss_gradient([[1], [2]], [2, 5], [1])
    array([-14.])
    """
    errors = _errors(X, y, w, b)
    return 2 * product(errors, points_of(X, "X")) / divisor(reduction, len(errors))


@public
def squared_loss_bias_gradient(
    X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0, *, reduction: str = "sum"
) -> float:
    """The derivative of `squared_loss` by the bias.

    2 Σ (w·x + b − y), scaled as the loss is by `reduction`.

    >>> squared_loss_bias_gradient([[1], [2]], [2, 5], [1])
    -8.0
    """
    errors = _errors(X, y, w, b)
    return 2 * total(errors.tolist()) / divisor(reduction, len(errors))
