"""k nearest neighbours."""

from collections import Counter
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Label,
    Labels,
    Matrix,
    Vector,
    labels_of,
    non_negative,
    ordered,
    same_length,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import ratio, tied
from mlcore.distances import Point, distance_matrix, distances_to, hamming_distance


def _nearest(distances: list[float], k: int) -> list[int] | None:
    """The places of the k smallest distances, or None when the next one ties for the last place."""
    k = whole(k, "k", 1, len(distances))
    # Eleven figures, so that float noise does not reorder equally distant points.
    order = sorted(range(len(distances)), key=lambda i: float(f"{distances[i]:.10e}"))
    if k < len(order) and tied(distances[order[k - 1]], distances[order[k]]):
        return None
    return order[:k]


def _vote(distances: list[float], labels: list[Any], k: int) -> Label | None:
    """The winning label, or None on a tie in distance or in votes."""
    same_length(distances, labels, "X and y")
    if (neighbours := _nearest(distances, k)) is None:
        return None
    (winner, votes), *rest = Counter(labels[i] for i in neighbours).most_common(2)
    return None if rest and rest[0][1] == votes else winner


def _left_out_votes(X: Matrix | Vector, y: Labels, k: int, metric: str) -> list[Label | None]:
    table, labels = distance_matrix(X, metric=metric).tolist(), labels_of(y, "y")
    same_length(table, labels, "X and y")
    return [
        _vote(row[:i] + row[i + 1 :], labels[:i] + labels[i + 1 :], k)
        for i, row in enumerate(table)
    ]


@public
def nearest_neighbours(
    X: Matrix | Vector, query: Point, k: int, *, metric: str = "euclidean"
) -> list[int]:
    """The places, from 0, of the k rows nearest the query: nearest first, equals in row order.

    `metric` is as in `distances_to`. Undefined when the k-th and the next are equally far.

    >>> nearest_neighbours([1, 9, 4], 6, 2)
    [2, 1]
    """
    if (neighbours := _nearest(distances_to(X, query, metric=metric).tolist(), k)) is None:
        raise UndefinedError(f"two points tie for the last of the {k} nearest places")
    return neighbours


@public
def knn_has_tie(
    X: Matrix | Vector, y: Labels, query: Point, k: int, *, metric: str = "euclidean"
) -> bool:
    """Whether two points tie for the k-th place, or two classes tie in the vote.

    Use `not knn_has_tie(...)` in `require` ahead of the other kNN functions.

    >>> knn_has_tie([1, 9, 4], ["a", "b", "a"], 5, 2)
    True
    """
    return _vote(distances_to(X, query, metric=metric).tolist(), labels_of(y, "y"), k) is None


@public
def knn_votes(
    X: Matrix | Vector,
    y: Labels,
    query: Point,
    k: int,
    *,
    metric: str = "euclidean",
    power: float = 0,
    classes: Labels | None = None,
) -> Array:
    """Each class's votes among the k nearest rows, in ascending order of class unless given.

    A neighbour's vote is 1 / distance^power: 1 each by default. With a power above 0, a neighbour
    at distance 0 is undefined.

    >>> knn_votes([1, 9, 4], ["a", "b", "a"], 6, 2)
    array([1., 1.])
    """
    labels, distances = labels_of(y, "y"), distances_to(X, query, metric=metric).tolist()
    same_length(distances, labels, "X and y")
    exponent, votes = non_negative(power, "power"), dict.fromkeys(ordered(labels, classes), 0.0)
    for i in nearest_neighbours(X, query, k, metric=metric):
        why = "a neighbour at distance 0 would have an infinite vote"
        votes[labels[i]] += ratio(1, distances[i] ** exponent, why)
    return np.array(list(votes.values()))


@public
def knn_predict(
    X: Matrix | Vector, y: Labels, query: Point, k: int, *, metric: str = "euclidean"
) -> Label:
    """The commonest label among the k rows nearest the query.

    Undefined when `knn_has_tie`.

    >>> knn_predict([1, 9, 4], ["a", "b", "a"], 8, 3)
    'a'
    """
    winner = _vote(distances_to(X, query, metric=metric).tolist(), labels_of(y, "y"), k)
    if winner is None:
        raise UndefinedError("there is a tie, for the k-th place or in the vote")
    return winner


@public
def knn_loo_has_tie(X: Matrix | Vector, y: Labels, k: int, *, metric: str = "euclidean") -> bool:
    """Whether `knn_has_tie` for any row when it is left out and predicted from the rest.

    >>> knn_loo_has_tie([0, 1, 2], ["a", "a", "b"], 1)
    True
    """
    return None in _left_out_votes(X, y, k, metric)


@public
def knn_loo_predictions(
    X: Matrix | Vector, y: Labels, k: int, *, metric: str = "euclidean"
) -> list[Label]:
    """Each row's kNN label when it is left out and predicted from the rest.

    Undefined when `knn_loo_has_tie`. The size limit is that of `distance_matrix`.

    >>> knn_loo_predictions([0, 1, 3], ["a", "a", "b"], 1)
    ['a', 'a', 'a']
    """
    votes = _left_out_votes(X, y, k, metric)
    if None in votes:
        raise UndefinedError(f"leaving out row {votes.index(None)} gives a tie")
    return [vote for vote in votes if vote is not None]


@public
def knn_loo_error(X: Matrix | Vector, y: Labels, k: int, *, metric: str = "euclidean") -> float:
    """The leave-one-out error rate of kNN: the share of `knn_loo_predictions` that are wrong.

    >>> knn_loo_error([0, 1, 3, 7], ["a", "a", "b", "b"], 1)
    0.25
    """
    return hamming_distance(knn_loo_predictions(X, y, k, metric=metric), y) / len(y)
