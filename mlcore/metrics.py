"""Precision, recall, F1 and the other rates of a classifier."""

from mlcore._arguments import Vector, non_negative, non_negatives, positive, probability
from mlcore._guard import UndefinedError, public
from mlcore._numerics import ratio, total


def _share(rate: str, **counts: float) -> float:
    """The first count as a share of them all."""
    read = [non_negative(count, name) for name, count in counts.items()]
    if not any(read):
        raise UndefinedError(f"{rate} is undefined when {' + '.join(counts)} is 0")
    return read[0] / sum(read)


@public
def precision(*, tp: float, fp: float) -> float:
    """The share of predicted positives that are positive.

    TP / (TP + FP). Undefined when nothing is predicted positive.

    >>> precision(tp=80, fp=20)
    0.8
    """
    return _share("precision", tp=tp, fp=fp)


@public
def recall(*, tp: float, fn: float) -> float:
    """The share of positives that are found: the sensitivity, or true positive rate.

    TP / (TP + FN). Undefined when there are no positives.

    >>> recall(tp=30, fn=10)
    0.75
    """
    return _share("recall", tp=tp, fn=fn)


@public
def f1(*, tp: float, fp: float, fn: float) -> float:
    """The harmonic mean of precision and recall, from counts.

    2TP / (2TP + FP + FN). It is 0 when TP is 0, and undefined when all three counts are.

    >>> round(f1(tp=80, fp=20, fn=40), 4)
    0.7273
    """
    return f_beta(tp=tp, fp=fp, fn=fn, beta=1)


@public
def f_beta(*, tp: float, fp: float, fn: float, beta: float) -> float:
    """The F-score that counts recall β times as much as precision, from counts.

    (1 + β²)TP / ((1 + β²)TP + β²FN + FP). Undefined when all three counts are 0.

    >>> f_beta(tp=3, fp=1, fn=1, beta=2)
    0.75
    """
    weight = positive(beta, "beta") ** 2
    hits = (1 + weight) * non_negative(tp, "tp")
    misses = weight * non_negative(fn, "fn") + non_negative(fp, "fp")
    return ratio(hits, hits + misses, "the F-score is undefined when tp + fp + fn is 0")


@public
def specificity(*, tn: float, fp: float) -> float:
    """The share of negatives that are predicted negative: the true negative rate.

    TN / (TN + FP). Undefined when there are no negatives.

    >>> specificity(tn=90, fp=10)
    0.9
    """
    return _share("specificity", tn=tn, fp=fp)


@public
def false_positive_rate(*, fp: float, tn: float) -> float:
    """The share of negatives that are predicted positive. The true positive rate is `recall`.

    FP / (FP + TN). Undefined when there are no negatives.

    >>> false_positive_rate(fp=10, tn=90)
    0.1
    """
    return _share("the false positive rate", fp=fp, tn=tn)


@public
def false_negative_rate(*, fn: float, tp: float) -> float:
    """The share of positives that are missed.

    FN / (FN + TP). Undefined when there are no positives.

    >>> false_negative_rate(fn=10, tp=30)
    0.25
    """
    return _share("the false negative rate", fn=fn, tp=tp)


@public
def negative_predictive_value(*, tn: float, fn: float) -> float:
    """The share of predicted negatives that are negative.

    TN / (TN + FN). Undefined when nothing is predicted negative.

    >>> negative_predictive_value(tn=60, fn=40)
    0.6
    """
    return _share("the negative predictive value", tn=tn, fn=fn)


@public
def accuracy(*, tp: float, fp: float, fn: float, tn: float) -> float:
    """The share of all predictions that are right.

    (TP + TN) / (TP + FP + FN + TN). Undefined when every count is 0.

    >>> accuracy(tp=80, fp=20, fn=40, tn=60)
    0.7
    """
    right = non_negative(tp, "tp") + non_negative(tn, "tn")
    wrong = non_negative(fp, "fp") + non_negative(fn, "fn")
    return ratio(right, right + wrong, "accuracy is undefined when every count is 0")


@public
def harmonic_mean(values: Vector) -> float:
    """The reciprocal of the mean reciprocal.

    n / Σ (1/vᵢ). It is 0, its limit, when any value is 0.

    >>> harmonic_mean([2, 4, 4])
    3.0
    """
    read = non_negatives(values, "values")
    return len(read) / sum(1 / value for value in read) if all(read) else 0.0


@public
def f1_from_rates(*, precision: float, recall: float, beta: float = 1) -> float:
    """F1, or with `beta` any F-score, from precision and recall.

    2PR / (P + R), and in general (1 + β²)PR / (β²P + R). Undefined when both are 0.

    >>> round(f1_from_rates(precision=1, recall=0.1), 4)
    0.1818
    """
    p, r = probability(precision, "precision"), probability(recall, "recall")
    weight = positive(beta, "beta") ** 2
    why = "the F-score is 0/0 when precision and recall are both 0"
    return ratio((1 + weight) * p * r, weight * p + r, why)


def _other_rate(score: float, rate: float, name: str) -> float:
    score, rate = probability(score, "f1"), probability(rate, name)
    if rate == 0 or total([2 * rate, -score, -score * rate]) < 0:
        raise UndefinedError(f"no single rate gives an F1 of {score:g} with a {name} of {rate:g}")
    return min(1.0, score * rate / (2 * rate - score))


@public
def recall_from_f1(*, f1: float, precision: float) -> float:
    """The recall that gives this F1 at this precision.

    F·P / (2P − F). Undefined when F1 is above 2P/(1 + P), the most that P allows, or P is 0.

    >>> round(recall_from_f1(f1=0.6, precision=0.5), 4)
    0.75
    """
    return _other_rate(f1, precision, "precision")


@public
def precision_from_f1(*, f1: float, recall: float) -> float:
    """The precision that gives this F1 at this recall.

    F·R / (2R − F). Undefined when F1 is above 2R/(1 + R), the most that R allows, or R is 0.

    >>> round(precision_from_f1(f1=0.6, recall=0.75), 4)
    0.5
    """
    return _other_rate(f1, recall, "recall")


@public
def errors_from_f1(*, f1: float, tp: float) -> float:
    """The number of errors, FP + FN, that gives this F1 with this many true positives.

    2TP (1 − F) / F. Undefined when F1 or TP is 0.

    >>> errors_from_f1(f1=0.75, tp=30)
    20.0
    """
    score = positive(probability(f1, "f1"), "f1")
    return 2 * positive(tp, "tp") * (1 - score) / score


@public
def precision_from_rates(*, tpr: float, fpr: float, prevalence: float) -> float:
    """Precision at a point of the ROC curve, when a share π of the examples is positive.

    π·TPR / (π·TPR + (1 − π)·FPR). Undefined when nothing is predicted positive.

    >>> precision_from_rates(tpr=0.8, fpr=0.2, prevalence=0.2)
    0.5
    """
    share = probability(prevalence, "prevalence")
    return precision(tp=share * probability(tpr, "tpr"), fp=(1 - share) * probability(fpr, "fpr"))


@public
def accuracy_from_rates(*, tpr: float, fpr: float, prevalence: float) -> float:
    """Accuracy at a point of the ROC curve, when a share π of the examples is positive.

    π·TPR + (1 − π)(1 − FPR).

    >>> accuracy_from_rates(tpr=0.5, fpr=0.25, prevalence=0.5)
    0.625
    """
    share = probability(prevalence, "prevalence")
    return share * probability(tpr, "tpr") + (1 - share) * (1 - probability(fpr, "fpr"))
