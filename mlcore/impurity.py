"""Gini impurity and entropy."""

import math
from collections.abc import Callable

from mlcore._arguments import (
    Matrix,
    Vector,
    count_rows,
    non_negative,
    non_negatives,
    positive,
    same_length,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, ratio, total


def _proportions(counts: list[float]) -> list[float]:
    size = sum(counts)
    if size == 0:
        raise UndefinedError("the counts are all 0, and an empty node has no class proportions")
    return [count / size for count in counts]


def _gini(counts: list[float]) -> float:
    return sum(p * (1 - p) for p in _proportions(counts))


def _bits(counts: list[float]) -> float:
    return -sum(p * math.log2(p) for p in _proportions(counts) if p > 0)


def _bits_per_unit(base: float) -> float:
    if positive(base, "base") <= 1:
        raise UndefinedError("the base of the logarithm must be above 1")
    return math.log2(base)


def _weighted(impurity: Callable[[list[float]], float], rows: list[list[float]]) -> float:
    shares = _proportions([sum(row) for row in rows])
    return sum(share * impurity(row) for share, row in zip(shares, rows, strict=True) if share)


def _gain(impurity: Callable[[list[float]], float], rows: list[list[float]]) -> float:
    parent = [sum(column) for column in zip(*rows, strict=True)]
    return max(0.0, total([impurity(parent), -_weighted(impurity, rows)]))


@public
def gini(counts: Vector) -> float:
    """Gini impurity of a node, from its class counts or proportions.

    1 − Σ pᵢ². An empty node is undefined.

    >>> gini([40, 40])
    0.5
    """
    return _gini(non_negatives(counts, "counts"))


@public
def max_gini(classes: int) -> float:
    """The largest Gini impurity that a node with this many classes can have.

    1 − 1/k, reached when the k classes are equally common.

    >>> max_gini(4)
    0.75
    """
    return 1 - 1 / whole(classes, "classes", 1)


@public
def weighted_gini(children: Matrix) -> float:
    """Gini impurity after a split, from one row of class counts a child.

    Σ (nⱼ/n) · gini(childⱼ). An empty child has weight 0.

    >>> weighted_gini([[4, 0], [2, 2]])
    0.25
    """
    return _weighted(_gini, count_rows(children, "children"))


@public
def gini_gain(children: Matrix) -> float:
    """The fall in Gini impurity that a split brings, from one row of class counts a child.

    gini(parent) − weighted_gini(children), where the parent is the sum of the rows.

    >>> gini_gain([[4, 0], [2, 2]])
    0.125
    """
    return _gain(_gini, count_rows(children, "children"))


@public
def entropy(counts: Vector, base: float = 2) -> float:
    """Entropy of a node, in bits by default, from its class counts or proportions.

    −Σ pᵢ log pᵢ, with 0 log 0 = 0. An empty node is undefined.

    >>> entropy([2, 1, 1])
    1.5
    """
    return _bits(non_negatives(counts, "counts")) / _bits_per_unit(base)


@public
def max_entropy(classes: int, *, base: float = 2) -> float:
    """The largest entropy that a node with this many classes can have.

    log k, reached when the k classes are equally common.

    >>> max_entropy(8)
    3.0
    """
    return math.log2(whole(classes, "classes", 1)) / _bits_per_unit(base)


@public
def weighted_entropy(children: Matrix, *, base: float = 2) -> float:
    """Entropy after a split (the conditional entropy), from one row of class counts a child.

    Σ (nⱼ/n) · entropy(childⱼ). An empty child has weight 0.

    >>> weighted_entropy([[4, 0], [2, 2]])
    0.5
    """
    return _weighted(_bits, count_rows(children, "children")) / _bits_per_unit(base)


@public
def information_gain(children: Matrix, *, base: float = 2) -> float:
    """Information gain of a split, in bits by default, from one row of class counts a child.

    entropy(parent) − weighted_entropy(children), where the parent is the sum of the rows.

    >>> information_gain([[50, 0], [0, 50]])
    1.0
    """
    return _gain(_bits, count_rows(children, "children")) / _bits_per_unit(base)


@public
def split_information(children: Matrix, *, base: float = 2) -> float:
    """Entropy of the children's sizes, from one row of class counts a child.

    −Σ (nⱼ/n) log(nⱼ/n). It is 0 when one child takes every row.

    >>> split_information([[3, 1], [2, 0], [0, 2]])
    1.5
    """
    return _bits([sum(row) for row in count_rows(children, "children")]) / _bits_per_unit(base)


@public
def gain_ratio(children: Matrix) -> float:
    """Information gain over split information, from one row of class counts a child.

    The base cancels. Undefined when one child takes every row.

    >>> gain_ratio([[2, 0], [2, 0], [0, 2], [0, 2]])
    0.5
    """
    why = "the gain ratio is undefined when one child takes every row"
    return ratio(information_gain(children), split_information(children), why)


@public
def misclassification_impurity(counts: Vector) -> float:
    """The error rate of a node that predicts its commonest class.

    1 − max pᵢ. An empty node is undefined.

    >>> misclassification_impurity([6, 2])
    0.25
    """
    return 1 - max(_proportions(non_negatives(counts, "counts")))


@public
def weighted_impurity(impurities: Vector, sizes: Vector) -> float:
    """The impurity after a split, from each child's own impurity and number of examples.

    Σ (nⱼ/n) · Iⱼ, for entropy and Gini alike.

    >>> weighted_impurity([0, 0.5], [2, 6])
    0.375
    """
    values = non_negatives(impurities, "impurities")
    shares = _proportions(non_negatives(sizes, "sizes"))
    same_length(values, shares, "impurities and sizes")
    return affine(shares, values)


@public
def last_child_impurity(after: float, others: Vector, sizes: Vector) -> float:
    """The last child's impurity, from the `weighted_impurity` and the other children's.

    `sizes` covers every child. Undefined when the last is empty, or would need a negative impurity.

    >>> last_child_impurity(0.375, [0], [2, 6])
    0.5
    """
    known = weighted_impurity([*non_negatives(others, "others"), 0], sizes)
    share = _proportions(non_negatives(sizes, "sizes"))[-1]
    rest = total([non_negative(after, "after"), -known])
    return non_negative(ratio(rest, share, "the last child is empty"), "the last child's impurity")
