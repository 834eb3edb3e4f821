"""ROC and precision-recall curves."""

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    matrix,
    number,
    numbers,
    positives,
    same_length,
    vector,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import NOISE, total
from mlcore.confusion import confusion_counts


def _sweep(labels: Vector, scores: Vector) -> tuple[Array, Array]:
    """TP and FP as the threshold falls through each distinct score."""
    truth, values = np.array(positives(labels)), vector(scores, "scores")
    same_length(truth, values, "labels and scores")
    if not truth.any():
        raise UndefinedError("the curve is undefined when no label is positive")
    order = np.argsort(-values)
    ranked = values[order]
    last_of_tie = np.append(ranked[:-1] != ranked[1:], True).nonzero()[0]
    tp = truth[order].cumsum()[last_of_tie]
    return tp, last_of_tie + 1 - tp


def _trapezoids(curve: Array) -> float:
    x, y = curve.T
    return float((x[1:] - x[:-1]) @ (y[1:] + y[:-1]) / 2)


@public
def roc_points(labels: Vector, scores: Vector) -> Array:
    """The ROC curve as rows [FPR, TPR]: the origin, then one for each distinct score, falling.

    Label 1 is positive, and a score at or above the threshold predicts it. Tied scores make one
    diagonal step. Undefined unless both classes occur.

    >>> roc_points([1, 0], [0.9, 0.4])
    array([[0., 0.],
           [0., 1.],
           [1., 1.]])
    """
    tp, fp = _sweep(labels, scores)
    if fp[-1] == 0:
        raise UndefinedError("the ROC curve is undefined when no label is negative")
    curve = np.zeros((len(tp) + 1, 2))
    curve[1:, 0], curve[1:, 1] = fp / fp[-1], tp / tp[-1]
    return curve


@public
def roc_auc(labels: Vector, scores: Vector) -> float:
    """Area under the ROC curve: the chance that a positive outscores a negative.

    Label 1 is positive. A tied pair counts a half. Undefined unless both classes occur.

    >>> roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    return _trapezoids(roc_points(labels, scores))


@public
def pr_points(labels: Vector, scores: Vector) -> Array:
    """The precision-recall curve as rows [recall, precision], one for each distinct score, falling.

    Label 1 is positive. No point is added at recall 0, where precision would be 0/0.

    >>> pr_points([1, 0], [0.9, 0.4])
    array([[1. , 1. ],
           [1. , 0.5]])
    """
    tp, fp = _sweep(labels, scores)
    return np.array([tp / tp[-1], tp / (tp + fp)]).T


@public
def average_precision(labels: Vector, scores: Vector) -> float:
    """Step-wise area under the precision-recall curve, with no interpolation.

    Σ (Rₖ − Rₖ₋₁) · Pₖ over the distinct scores, so tied scores enter together. Label 1 is positive.
    Undefined with no positives.

    >>> round(average_precision([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]), 4)
    0.8333
    """
    recalls, precisions = pr_points(labels, scores).T
    return float(recalls @ precisions - recalls[:-1] @ precisions[1:])


@public
def counts_at_threshold(labels: Vector, scores: Vector, threshold: float) -> list[int]:
    """[TP, FP, FN, TN] when a score at or above the threshold predicts label 1.

    >>> counts_at_threshold([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], 0.4)
    [1, 1, 1, 1]
    """
    truth, values = positives(labels), numbers(scores, "scores")
    same_length(truth, values, "labels and scores")
    cut = number(threshold, "threshold")
    return confusion_counts(truth, [total([score, -cut]) >= 0 for score in values])


@public
def ranked_pairs(labels: Vector, scores: Vector) -> list[int]:
    """Of all (positive, negative) pairs, how many are [ordered rightly, tied, ordered wrongly].

    ROC AUC is (right + tied/2) over their sum.

    >>> ranked_pairs([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.8])
    [3, 1, 0]
    """
    tp, fp = _sweep(labels, scores)
    new_tp, new_fp = np.diff(tp, prepend=0), np.diff(fp, prepend=0)
    return [int(new_tp @ negatives) for negatives in (fp[-1] - fp, new_fp, fp - new_fp)]


@public
def pr_baseline(labels: Vector) -> float:
    """The precision of a scorer that knows nothing: the share of labels that are 1.

    >>> pr_baseline([1, 0, 0, 0, 0])
    0.2
    """
    truth = positives(labels)
    return sum(truth) / len(truth)


def _curve(points: Matrix, name: str) -> Array:
    curve = matrix(points, name)
    if curve.shape[1] != 2 or len(curve) < 2 or (curve[1:, 0] < curve[:-1, 0]).any():
        raise UndefinedError(f"{name} must be two or more rows [x, y], with x never falling")
    return curve


def _heights(curve: Array, at: Array) -> tuple[Array, Array]:
    """The heights at which the curve reaches, and then leaves, each x."""
    x, y = curve.T
    first, past = x.searchsorted(at, "left"), x.searchsorted(at, "right")
    between, on_a_point = np.interp(at, x, y), first < past
    return np.where(on_a_point, y[first], between), np.where(on_a_point, y[past - 1], between)


def _leads(first: Matrix, second: Matrix) -> tuple[bool, bool]:
    """Whether the first ROC curve is anywhere above the second, and anywhere below it."""
    a, b = _curve(first, "first"), _curve(second, "second")
    for curve in a, b:
        if curve[[0, -1]].tolist() != [[0, 0], [1, 1]] or (np.diff(curve[:, 1]) < 0).any():
            raise UndefinedError("a ROC curve must rise from [0, 0] to [1, 1]")
    corners = np.concatenate([a[:, 0], b[:, 0]])
    gaps = np.subtract(_heights(a, corners), _heights(b, corners))
    return bool(gaps.max() > NOISE), bool(gaps.min() < -NOISE)


@public
def trapezoid_area(points: Matrix) -> float:
    """The area under the straight lines that join rows [x, y], from the first x to the last.

    Σ (xₖ − xₖ₋₁)(yₖ + yₖ₋₁)/2. No end points are added.

    >>> trapezoid_area([[0, 0], [0.25, 0.75], [1, 1]])
    0.75
    """
    return _trapezoids(_curve(points, "points"))


@public
def roc_dominates(first: Matrix, second: Matrix) -> bool:
    """Whether the first ROC curve is nowhere below the second, and somewhere above it.

    Each is rows [FPR, TPR] from [0, 0] to [1, 1], joined by straight lines.

    >>> roc_dominates([[0, 0], [0.2, 0.8], [1, 1]], [[0, 0], [1, 1]])
    True
    """
    above, below = _leads(first, second)
    return above and not below


@public
def roc_curves_cross(first: Matrix, second: Matrix) -> bool:
    """Whether each of two ROC curves is above the other somewhere. Touching is not crossing.

    >>> roc_curves_cross([[0, 0], [0, 0.5], [1, 1]], [[0, 0], [0.5, 1], [1, 1]])
    True
    """
    return all(_leads(first, second))
