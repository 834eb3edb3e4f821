"""Choosing a decision tree's split."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from mlcore._arguments import (
    Array,
    Label,
    Labels,
    Matrix,
    Table,
    Vector,
    at_most,
    labels_of,
    numbers,
    one_of,
    ordered,
    points_of,
    same_length,
    table_of,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import only_place, tied
from mlcore.impurity import gain_ratio, gini_gain, information_gain
from mlcore.tables import MOST_CELLS, class_counts, split_counts

_GAINS: dict[str, Callable[[Matrix], float]] = {
    "gini": gini_gain,
    "entropy": information_gain,
    "gain_ratio": gain_ratio,
}


def _gain_by(criterion: str) -> Callable[[Matrix], float]:
    return _GAINS[one_of(criterion, "criterion", *_GAINS)]


def _cuts(values: list[float], labels: list[Label]) -> list[tuple[float, list[list[int]]]]:
    """Each midpoint with the class counts on its two sides, in one sweep; none if all are equal."""
    same_length(values, labels, "values and labels")
    column = {label: i for i, label in enumerate(ordered(labels))}
    at_most(len(values) * len(column), MOST_CELLS, "rows × classes")
    left, right = [0] * len(column), [0] * len(column)
    for label in labels:
        right[column[label]] += 1
    cuts = []
    for (value, label), (following, _) in pairwise(sorted(zip(values, labels, strict=True))):
        left[column[label]] += 1
        right[column[label]] -= 1
        if not tied(value, following):
            cuts.append(((value + following) / 2, [left.copy(), right.copy()]))
    return cuts


def _some_cuts(values: Vector, labels: Labels) -> list[tuple[float, list[list[int]]]]:
    if cuts := _cuts(numbers(values, "values"), labels_of(labels, "labels")):
        return cuts
    raise UndefinedError("the values are all equal, so no threshold splits them")


@public
def attribute_gains(X: Table, y: Labels, *, criterion: str) -> Array:
    """The gain from splitting on each column of X, with one branch for each of its values.

    `criterion` is "entropy" (information gain in bits), "gini" or "gain_ratio".

    >>> attribute_gains([["a", "p"], ["b", "p"]], ["no", "yes"], criterion="entropy")
    array([1., 0.])
    """
    gain = _gain_by(criterion)
    columns = zip(*table_of(X, "X"), strict=True)
    return np.array([gain(split_counts(column, y)) for column in columns])


@public
def best_attribute(X: Table, y: Labels, *, criterion: str) -> int:
    """The column of X, counting from 0, with the highest of `attribute_gains`.

    Undefined on a tie, which `top_gap(attribute_gains(...)) > 0` rules out.

    >>> best_attribute([["p", "a"], ["p", "b"]], ["no", "yes"], criterion="gini")
    1
    """
    gains = attribute_gains(X, y, criterion=criterion).tolist()
    return only_place(max(gains), gains, "two attributes tie for the best split")


@public
def candidate_thresholds(values: Vector) -> Array:
    """The midpoints between neighbouring distinct values, ascending.

    Undefined when the values are all equal.

    >>> candidate_thresholds([4, 1, 2, 2])
    array([1.5, 3. ])
    """
    read = numbers(values, "values")
    return np.array([threshold for threshold, _ in _some_cuts(read, [0] * len(read))])


@public
def threshold_gains(values: Vector, labels: Labels, *, criterion: str) -> Array:
    """The gain from splitting at each of `candidate_thresholds`.

    `criterion` is "entropy" (information gain in bits), "gini" or "gain_ratio".

    >>> threshold_gains([1, 2, 3, 3], ["a", "a", "b", "b"], criterion="gini")
    array([0.16666667, 0.5       ])
    """
    gain = _gain_by(criterion)
    return np.array([gain(children) for _, children in _some_cuts(values, labels)])


@public
def best_threshold(values: Vector, labels: Labels, *, criterion: str) -> float:
    """The midpoint with the highest of `threshold_gains`.

    Undefined on a tie, which `top_gap(threshold_gains(...)) > 0` rules out.

    >>> best_threshold([1, 2, 3, 4], ["a", "a", "b", "b"], criterion="gini")
    2.5
    """
    gains = threshold_gains(values, labels, criterion=criterion).tolist()
    best = only_place(max(gains), gains, "two thresholds tie for the best split")
    return float(candidate_thresholds(values)[best])


@public
def stump_errors(X: Matrix | Vector, y: Labels) -> int:
    """The fewest training errors of any tree with at most one axis-aligned split.

    0 means that one threshold on one feature separates the classes.

    >>> stump_errors([[0, 0], [1, 1], [0, 1], [1, 0]], ["a", "a", "b", "b"])
    2
    """
    labels = labels_of(y, "y")
    right = [
        max(left) + max(rest)
        for column in points_of(X, "X").T.tolist()
        for _, (left, rest) in _cuts(column, labels)
    ]
    return len(labels) - max(right, default=int(class_counts(labels).max()))
