"""Logistic regression and softmax."""

import math
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    distribution,
    is_list,
    number,
    numbers,
    place,
    point_of,
    points_of,
    positives,
    probabilities,
    same_length,
    signs,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, divisor, elementwise, product, total
from mlcore.linear_classifiers import functional_margins, linear_score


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


@public
def sigmoid_derivative(z: float | Vector | Matrix) -> Any:
    """The slope of the sigmoid at z, or at each entry of a list.

    σ(z)(1 − σ(z)), which peaks at 0.25 where z = 0.

    >>> sigmoid_derivative(0)
    0.25
    """
    return elementwise(lambda value: _sigmoid(value) * _sigmoid(-value), z, "z")


@public
def sigmoid_slope_at_value(p: float) -> float:
    """The slope of the sigmoid where its value is p.

    p(1 − p). Undefined at 0 and 1, which the sigmoid never reaches.

    >>> sigmoid_slope_at_value(0.4)
    0.24
    """
    if not 0 < (value := number(p, "p")) < 1:
        raise UndefinedError("the sigmoid takes only values strictly between 0 and 1")
    return value * (1 - value)


@public
def logistic_probability(x: Vector | Matrix | float, w: Vector | float, b: float = 0) -> Any:
    """The probability of class 1 under logistic regression, for a point or for each row.

    σ(w·x + b).

    >>> logistic_probability([2, 1], [1, -3], 1)
    0.5
    """
    return sigmoid(linear_score(x, w, b))


@public
def log_loss(y: Vector | float, p: Vector | float, *, reduction: str = "mean") -> float:
    """Binary cross-entropy, in nats, of one label and probability or of lists of them.

    −[y ln p + (1 − y) ln(1 − p)], averaged unless `reduction="sum"`. Nothing is clipped, so a
    probability of 0 for the true class is undefined.

    >>> round(log_loss([1, 0], [0.8, 0.4]), 4)
    0.367
    """
    truth, chances = positives(point_of(y, "y"), "y"), probabilities(point_of(p, "p"), "p")
    same_length(truth, chances, "y and p")
    given = [chance if label else 1 - chance for label, chance in zip(truth, chances, strict=True)]
    if not all(given):
        raise UndefinedError("the loss is infinite: a true class has probability 0")
    return -sum(map(math.log, given)) / divisor(reduction, len(given))


@public
def logit_gradient(y: float, z: float) -> float:
    """The derivative of one example's log loss by its logit z.

    σ(z) − y, that is p − y, with y 0 or 1.

    >>> logit_gradient(1, 0)
    -0.5
    """
    score = number(z, "z")
    return -_sigmoid(-score) if positives([y], "y")[0] else _sigmoid(score)


@public
def logistic_loss(
    X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0, *, reduction: str = "mean"
) -> float:
    """The log loss of a logistic regression on the rows of X.

    ln(1 + exp(−m)) with m = ±(w·x + b), + for label 1; averaged unless `reduction="sum"`.

    >>> round(logistic_loss([[1], [-1]], [1, 0], [1]), 4)
    0.3133
    """
    margins = functional_margins(X, y, w, b)
    return float(np.logaddexp(0, -margins).sum()) / divisor(reduction, len(margins))


def _errors(X: Matrix | Vector, y: Vector, w: Vector | float, b: float, reduction: str) -> Array:
    """Each example's p − y, divided by their number if the loss is a mean."""
    margins = functional_margins(X, y, w, b)
    return -np.array(signs(y)) * sigmoid(-margins) / divisor(reduction, len(margins))


@public
def logistic_gradient(
    X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0, *, reduction: str = "mean"
) -> Array:
    """The gradient of `logistic_loss` by the weights.

    (p − y) x, averaged over the rows of X unless `reduction="sum"`. For one example pass [x], [y].

    >>> logistic_gradient([[2, 4]], [1], [0, 0])
    array([-1., -2.])
    """
    return product(_errors(X, y, w, b, reduction), points_of(X, "X"))


@public
def logistic_bias_gradient(
    X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0, *, reduction: str = "mean"
) -> float:
    """The derivative of `logistic_loss` by the bias.

    p − y, averaged over the rows of X unless `reduction="sum"`.

    >>> logistic_bias_gradient([[2, 4]], [1], [0, 0])
    -0.5
    """
    return total(_errors(X, y, w, b, reduction).tolist())


def _shifted(logits: Vector) -> list[float]:
    """The logits less their largest, which changes no probability and cannot overflow."""
    read = numbers(logits, "logits")
    largest = max(read)
    return [z - largest for z in read]


@public
def softmax(logits: Vector) -> Array:
    """Class probabilities from logits.

    exp(zᵢ) / Σ exp(zⱼ). Adding one number to every logit changes nothing.

    >>> softmax([1, 1, 1, 1])
    array([0.25, 0.25, 0.25, 0.25])
    """
    powers = list(map(math.exp, _shifted(logits)))
    return np.array(powers) / sum(powers)


def _target(target: int | Vector, classes: list[float]) -> list[float]:
    """A target as a distribution, from a distribution or from the true class's place."""
    if not is_list(target):
        true_class = place(target, "target", classes)
        return [float(i == true_class) for i in range(len(classes))]
    read = distribution(target, "target")
    same_length(read, classes, "target and the classes")
    return read


@public
def cross_entropy(p: Vector, target: int | Vector) -> float:
    """Cross-entropy of predicted probabilities, in nats.

    −Σ tᵢ ln pᵢ. `target` is the true class's place, from 0, or a distribution such as a one-hot
    vector. Undefined when a true class has probability 0.

    >>> round(cross_entropy([0.5, 0.25, 0.25], 0), 4)
    0.6931
    """
    predicted = distribution(p, "p")
    terms = [(t, q) for t, q in zip(_target(target, predicted), predicted, strict=True) if t]
    if not all(q for _, q in terms):
        raise UndefinedError("the loss is infinite: a true class has probability 0")
    return -sum(t * math.log(q) for t, q in terms)


@public
def softmax_cross_entropy(logits: Vector, target: int | Vector) -> float:
    """Cross-entropy of `softmax(logits)`, in nats, with a `target` as in `cross_entropy`.

    ln Σ exp(zⱼ) − z of the true class.

    >>> round(softmax_cross_entropy([2, 1, 0], 0), 4)
    0.4076
    """
    z = _shifted(logits)
    return math.log(sum(map(math.exp, z))) - affine(_target(target, z), z)


@public
def softmax_gradient(logits: Vector, target: int | Vector) -> Array:
    """The gradient of `softmax_cross_entropy` by the logits.

    p − t: the probabilities less the one-hot target.

    >>> softmax_gradient([1, 1], 0)
    array([-0.5,  0.5])
    """
    p = softmax(logits)
    return p - _target(target, p.tolist())
