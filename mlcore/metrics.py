"""Precision, recall, F1 and the other rates of a classifier."""

from mlcore._arguments import non_negative, positive, probability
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
