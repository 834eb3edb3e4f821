"""k-means and k-medoids."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from mlcore._arguments import (
    Array,
    Labels,
    Matrix,
    Vector,
    at_most,
    distance_table,
    items,
    labels_of,
    ordered,
    place,
    points_of,
    same_length,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import difference, mean_point, only_place, places_of, tied
from mlcore.distances import _distances
from mlcore.linear_classifiers import class_means
from mlcore.spread import _like

MOST_STEPS = 50
MOST_STEP_SIZE = 5000  # points × centres × features, where steps repeat

_Rows = list[list[float]]


class _StuckError(UndefinedError):
    """A tie or an empty cluster, as opposed to a bad argument."""


def _read(X: Matrix | Vector, centres: Matrix | Vector) -> tuple[_Rows, _Rows]:
    return points_of(X, "X").tolist(), points_of(centres, "centres").tolist()


def _nearest(table: _Rows) -> list[int]:
    choices = [places_of(min(row), row) for row in table]
    for i, nearest in enumerate(choices):
        if len(nearest) > 1:
            raise _StuckError(f"point {i} is equally near two centres")
    return [nearest for [nearest] in choices]


def _step(points: _Rows, centres: _Rows, metric: str) -> _Rows:
    members: list[_Rows] = [[] for _ in centres]
    for point, cluster in zip(points, _nearest(_distances(points, centres, metric)), strict=True):
        members[cluster].append(point)
    if not all(members):
        raise _StuckError(f"cluster {members.index([])} is empty, so it has no mean")
    return list(map(mean_point, members))


def _run(X: Matrix | Vector, centres: Matrix | Vector, metric: str) -> Iterator[_Rows]:
    """The start, then the centres after each step that moves them."""
    points, current = _read(X, centres)
    at_most(
        len(points) * len(current) * len(points[0]), MOST_STEP_SIZE, "points × centres × features"
    )
    for _ in range(MOST_STEPS):
        yield current
        previous, current = current, _step(points, current, metric)
        if all(map(tied, chain(*previous), chain(*current))):
            return
    raise _StuckError(f"k-means has not settled after {MOST_STEPS} steps")


@public
def kmeans_assign(
    X: Matrix | Vector, centres: Matrix | Vector, *, metric: str = "euclidean"
) -> list[int]:
    """For each row of X, the place, from 0, of its nearest centre. Flat lists are points on a line.

    `metric` is as in `distances_to`. Undefined when a point is equally near two centres.

    >>> kmeans_assign([1, 2, 9], [0, 5])
    [0, 0, 1]
    """
    return _nearest(_distances(*_read(X, centres), metric))


@public
def kmeans_step(
    X: Matrix | Vector, centres: Matrix | Vector, *, metric: str = "euclidean"
) -> Array:
    """The centres after one step: assign each point, then move each centre to its points' mean.

    Undefined on a tie or an empty cluster, which `kmeans_is_clear` rules out.

    >>> kmeans_step([1, 2, 9], [0, 5])
    array([1.5, 9. ])
    """
    return _like(centres, np.array(_step(*_read(X, centres), metric)))


@public
def kmeans_trace(
    X: Matrix | Vector, centres: Matrix | Vector, *, metric: str = "euclidean"
) -> list[Array]:
    """The starting centres, then those after each step that moves them; the last have converged.

    Undefined unless `kmeans_is_clear`. At most 50 steps, and 5,000 points × centres × features.

    >>> kmeans_trace([1, 2, 9], [1, 2])
    [array([1., 2.]), array([1. , 5.5]), array([1.5, 9. ])]
    """
    return [_like(centres, np.array(state)) for state in _run(X, centres, metric)]


@public
def kmeans_is_clear(
    X: Matrix | Vector,
    centres: Matrix | Vector,
    *,
    steps: int = MOST_STEPS,
    metric: str = "euclidean",
) -> bool:
    """Whether k-means meets no tie and no empty cluster, up to convergence or for `steps` steps.

    Use it in `require` ahead of the other k-means functions.

    >>> kmeans_is_clear([1, 3, 9], [1, 5])
    False
    """
    try:
        list(islice(_run(X, centres, metric), whole(steps, "steps", 1) + 1))
    except _StuckError:
        return False
    return True


@public
def kmeans_objective(
    X: Matrix | Vector, centres: Matrix | Vector, *, assignment: Vector | None = None
) -> float:
    """The summed squared Euclidean distance from each point to its centre.

    A point's centre is its nearest, unless `assignment` gives each point's place among the centres.

    >>> kmeans_objective([1, 2, 9], [0, 5])
    21.0
    """
    table = _distances(*_read(X, centres), "squared")
    if assignment is None:
        return sum(map(min, table))
    chosen = items(assignment, "assignment")
    same_length(table, chosen, "X and assignment")
    return sum(row[place(c, "a cluster", row)] for row, c in zip(table, chosen, strict=True))


@public
def within_cluster_sum_of_squares(X: Matrix | Vector, assignment: Labels) -> float:
    """The k-means objective of a given clustering, with each centre at its cluster's mean.

    `assignment` gives each point's cluster, as a number or a name.

    >>> within_cluster_sum_of_squares([1, 3, 9], [0, 0, 1])
    2.0
    """
    clusters = labels_of(assignment, "assignment")
    places = {cluster: i for i, cluster in enumerate(ordered(clusters))}
    own_centres = class_means(X, clusters)[[places[cluster] for cluster in clusters]]
    return float((difference(points_of(X, "X"), own_centres) ** 2).sum())


def _medoids(medoids: Vector, table: _Rows) -> list[int]:
    chosen = [place(medoid, "a medoid", table) for medoid in items(medoids, "medoids")]
    if len(set(chosen)) < len(chosen):
        raise UndefinedError("the medoids must be different points")
    return chosen


def _cost(table: _Rows, medoids: Sequence[int]) -> float:
    return sum(min(row[medoid] for medoid in medoids) for row in table)


@public
def total_distances(D: Matrix) -> Array:
    """Each point's summed distance to all the others, from a `distance_matrix`.

    >>> total_distances(distance_matrix([1, 2, 9]))
    array([ 9.,  8., 15.])
    """
    return np.sum(distance_table(D, "D"), axis=1)


@public
def medoid(D: Matrix) -> int:
    """The place, from 0, of the point with the least of `total_distances`.

    Undefined on a tie, which `bottom_gap(total_distances(D)) > 0` rules out.

    >>> medoid(distance_matrix([1, 2, 9]))
    1
    """
    sums = total_distances(D).tolist()
    return only_place(min(sums), sums, "two points tie to be the medoid")


@public
def kmedoids_cost(D: Matrix, medoids: Vector) -> float:
    """The summed distance, not squared, from each point to its nearest medoid.

    D is a `distance_matrix`, and `medoids` are places in it, from 0.

    >>> kmedoids_cost(distance_matrix([1, 2, 9, 12]), [0, 2])
    4.0
    """
    table = distance_table(D, "D")
    return _cost(table, _medoids(medoids, table))


@public
def kmedoids_assign(D: Matrix, medoids: Vector) -> list[int]:
    """For each point, the place in `medoids` of its nearest medoid. Undefined on a tie.

    >>> kmedoids_assign(distance_matrix([1, 2, 9, 12]), [0, 2])
    [0, 0, 1, 1]
    """
    table = distance_table(D, "D")
    chosen = _medoids(medoids, table)
    return _nearest([[row[medoid] for medoid in chosen] for row in table])
