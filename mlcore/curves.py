"""ROC and precision-recall curves."""

import numpy as np

from mlcore._arguments import Array, Matrix, Vector, matrix, positives, same_length, vector
from mlcore._guard import UndefinedError, public
from mlcore._numerics import NOISE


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
