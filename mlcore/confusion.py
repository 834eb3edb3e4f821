"""Confusion matrices, and averages over classes."""

from statistics import fmean

import numpy as np

from mlcore._arguments import (
    Array,
    Label,
    Labels,
    Matrix,
    Vector,
    labels_of,
    non_negative,
    non_negatives,
    ordered,
    same_length,
    square,
)
from mlcore._guard import public
from mlcore._numerics import ratio
from mlcore.metrics import f1, precision, recall
from mlcore.tables import _cross_counts


def _confusion(confusion: Matrix) -> Array:
    read = square(confusion, "confusion")
    non_negative(read.min(), "a count")
    return read


def _by_class(**counts: Vector) -> list[dict[str, float]]:
    """One set of named counts a class, from one list a name."""
    columns = [non_negatives(values, name) for name, values in counts.items()]
    for column in columns:
        same_length(columns[0], column, " and ".join(counts))
    return [dict(zip(counts, row, strict=True)) for row in zip(*columns, strict=True)]


def _pooled(**counts: Vector) -> dict[str, float]:
    classes = _by_class(**counts)
    return {name: sum(one[name] for one in classes) for name in counts}


@public
def confusion_matrix(truth: Labels, predicted: Labels, *, classes: Labels | None = None) -> Array:
    """Counts with one row a true class and one column a predicted class.

    Classes are in ascending order unless `classes` gives one, so labels 0 and 1 make
    [[TN, FP], [FN, TP]].

    >>> confusion_matrix([0, 0, 1, 1, 1], [0, 1, 1, 1, 0])
    array([[1, 1],
           [1, 2]])
    """
    actual, guessed = labels_of(truth, "truth"), labels_of(predicted, "predicted")
    same_length(actual, guessed, "truth and predicted")
    order = ordered(actual + guessed, classes)
    return np.array(_cross_counts(actual, guessed, order, order))


@public
def confusion_counts(truth: Labels, predicted: Labels, *, positive: Label = 1) -> list[int]:
    """[TP, FP, FN, TN], with one class as positive and all others as negative.

    `positive` must be of the labels' kind: a word for words, a number for numbers.

    >>> confusion_counts([1, 1, 1, 0, 0], [1, 1, 0, 0, 0])
    [2, 0, 1, 2]
    """
    actual, guessed = labels_of(truth, "truth"), labels_of(predicted, "predicted")
    same_length(actual, guessed, "truth and predicted")
    ordered(actual + guessed + labels_of([positive], "positive"))
    both = [True, False]
    (tp, fn), (fp, tn) = _cross_counts(
        [label == positive for label in actual],
        [label == positive for label in guessed],
        both,
        both,
    )
    return [tp, fp, fn, tn]


@public
def true_positives(confusion: Matrix) -> Array:
    """Each class's TP: the diagonal of a confusion matrix.

    >>> true_positives([[5, 1], [2, 7]])
    array([5., 7.])
    """
    return _confusion(confusion).diagonal()


@public
def false_positives(confusion: Matrix) -> Array:
    """Each class's FP, from a confusion matrix whose rows are the truth.

    The column's sum less its diagonal entry.

    >>> false_positives([[5, 1], [2, 7]])
    array([2., 1.])
    """
    read = _confusion(confusion)
    return read.sum(axis=0) - read.diagonal()


@public
def false_negatives(confusion: Matrix) -> Array:
    """Each class's FN, from a confusion matrix whose rows are the truth.

    The row's sum less its diagonal entry.

    >>> false_negatives([[5, 1], [2, 7]])
    array([1., 2.])
    """
    return false_positives(_confusion(confusion).T)


@public
def true_negatives(confusion: Matrix) -> Array:
    """Each class's TN: everything outside its row and column of a confusion matrix.

    >>> true_negatives([[5, 1], [2, 7]])
    array([7., 5.])
    """
    read = _confusion(confusion)
    return read.sum() - read.sum(axis=0) - read.sum(axis=1) + read.diagonal()


@public
def confusion_accuracy(confusion: Matrix) -> float:
    """Accuracy from a confusion matrix with any number of classes.

    The diagonal's sum over the whole sum. Undefined when every count is 0.

    >>> confusion_accuracy([[5, 1], [2, 7]])
    0.8
    """
    read = _confusion(confusion)
    return ratio(read.trace(), read.sum(), "accuracy is undefined when every count is 0")


@public
def macro_precision(*, tp: Vector, fp: Vector) -> float:
    """The plain mean of the classes' precisions, from one count a class.

    Undefined when some class is never predicted.

    >>> macro_precision(tp=[10, 90], fp=[10, 10])
    0.7
    """
    return fmean(precision(**counts) for counts in _by_class(tp=tp, fp=fp))


@public
def macro_recall(*, tp: Vector, fn: Vector) -> float:
    """The plain mean of the classes' recalls, from one count a class.

    Undefined when some class never occurs.

    >>> macro_recall(tp=[10, 90], fn=[10, 10])
    0.7
    """
    return fmean(recall(**counts) for counts in _by_class(tp=tp, fn=fn))


@public
def macro_f1(*, tp: Vector, fp: Vector, fn: Vector) -> float:
    """The plain mean of the classes' F1 scores, from one count a class.

    It is not the F1 of macro precision and macro recall.

    >>> macro_f1(tp=[1, 3], fp=[2, 0], fn=[0, 2])
    0.625
    """
    return fmean(f1(**counts) for counts in _by_class(tp=tp, fp=fp, fn=fn))


@public
def weighted_f1(*, tp: Vector, fp: Vector, fn: Vector) -> float:
    """The mean of the classes' F1 scores, each weighted by its true size, TP + FN.

    A class that never occurs has weight 0.

    >>> round(weighted_f1(tp=[1, 3], fp=[2, 0], fn=[0, 2]), 4)
    0.7083
    """
    sized = [(one["tp"] + one["fn"], one) for one in _by_class(tp=tp, fp=fp, fn=fn)]
    weighted = sum(size * f1(**counts) for size, counts in sized if size)
    return ratio(weighted, sum(size for size, _ in sized), "no class has any examples")


@public
def micro_precision(*, tp: Vector, fp: Vector) -> float:
    """Precision of the counts summed over the classes.

    ΣTP / (ΣTP + ΣFP).

    >>> round(micro_precision(tp=[10, 90], fp=[10, 10]), 4)
    0.8333
    """
    return precision(**_pooled(tp=tp, fp=fp))


@public
def micro_recall(*, tp: Vector, fn: Vector) -> float:
    """Recall of the counts summed over the classes.

    ΣTP / (ΣTP + ΣFN).

    >>> micro_recall(tp=[10, 80], fn=[5, 5])
    0.9
    """
    return recall(**_pooled(tp=tp, fn=fn))


@public
def micro_f1(*, tp: Vector, fp: Vector, fn: Vector) -> float:
    """F1 of the counts summed over the classes.

    2ΣTP / (2ΣTP + ΣFP + ΣFN). With one label an example, it equals accuracy.

    >>> micro_f1(tp=[5, 7], fp=[2, 1], fn=[1, 2])
    0.8
    """
    return f1(**_pooled(tp=tp, fp=fp, fn=fn))
