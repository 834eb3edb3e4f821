"""Counting in a table of data."""

from collections import Counter
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Label,
    Labels,
    Table,
    Vector,
    at_most,
    labels_of,
    number,
    numbers,
    ordered,
    place,
    same_length,
    table_of,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import only_place, tied, total

MOST_CELLS = 100_000


def _cross_counts(
    first: list[Any], second: list[Any], rows: list[Any], columns: list[Any]
) -> list[list[int]]:
    at_most(len(rows) * len(columns), MOST_CELLS, "cells in a table of counts")
    pairs = Counter(zip(first, second, strict=True))
    return [[pairs[row, column] for column in columns] for row in rows]


@public
def column_of(rows: Table, index: int) -> list[Label]:
    """One column of a table, counting from 0.

    >>> column_of([["sunny", "no"], ["rain", "yes"]], 1)
    ['no', 'yes']
    """
    read = table_of(rows, "rows")
    column = place(index, "index", read[0])
    return [row[column] for row in read]


@public
def class_counts(labels: Labels, *, classes: Labels | None = None) -> Array:
    """How often each class occurs, in ascending order of class unless `classes` gives one.

    A class that does not occur is counted, as 0, only if `classes` names it.

    >>> class_counts(["yes", "no", "yes"], classes=["yes", "no"])
    array([2, 1])
    """
    read = labels_of(labels, "labels")
    counts = Counter(read)
    return np.array([counts[label] for label in ordered(read, classes)])


@public
def majority_label(labels: Labels) -> Label:
    """The commonest label.

    Undefined on a tie, which `top_gap(class_counts(labels, classes=...)) > 0` rules out.

    >>> majority_label(["yes", "no", "yes"])
    'yes'
    """
    counts = Counter(labels_of(labels, "labels"))
    sizes = list(counts.values())
    return list(counts)[only_place(max(sizes), sizes, "the vote is tied")]


@public
def split_counts(values: Labels, labels: Labels, *, classes: Labels | None = None) -> Array:
    """Class counts after splitting on an attribute: one row for each of its values, ascending.

    The result is the `children` that `weighted_gini` and `information_gain` take.

    >>> split_counts(["a", "b", "a", "a"], ["no", "no", "yes", "yes"])
    array([[1, 2],
           [1, 0]])
    """
    column, y = labels_of(values, "values"), labels_of(labels, "labels")
    same_length(column, y, "values and labels")
    return np.array(_cross_counts(column, y, ordered(column), ordered(y, classes)))


@public
def threshold_counts(
    values: Vector, labels: Labels, threshold: float, *, classes: Labels | None = None
) -> Array:
    """Class counts after splitting at a threshold: a row for value ≤ threshold, then the rest.

    >>> threshold_counts([1, 2, 3, 4], ["no", "no", "yes", "no"], 2.5)
    array([[2, 0],
           [1, 1]])
    """
    column, y = numbers(values, "values"), labels_of(labels, "labels")
    same_length(column, y, "values and labels")
    cut = number(threshold, "threshold")
    goes_left = [total([value, -cut]) <= 0 for value in column]
    return np.array(_cross_counts(goes_left, y, [True, False], ordered(y, classes)))


@public
def top_gap(values: Vector) -> float:
    """How far the largest value is ahead of the next: 0 on a tie, float noise aside.

    Use it in `require` to keep a winner clear.

    >>> top_gap([3, 9, 7])
    2.0
    """
    read = sorted(numbers(values, "values"))
    if len(read) < 2:
        raise UndefinedError("a gap needs at least two values")
    return 0.0 if tied(read[-1], read[-2]) else read[-1] - read[-2]


@public
def bottom_gap(values: Vector) -> float:
    """How far the smallest value is below the next: 0 on a tie, float noise aside.

    >>> bottom_gap([3, 9, 7])
    4.0
    """
    return top_gap([-value for value in numbers(values, "values")])
