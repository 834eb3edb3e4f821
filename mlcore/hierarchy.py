"""Hierarchical clustering."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from math import comb
from statistics import fmean
from typing import Any

from mlcore._arguments import (
    Matrix,
    Vector,
    at_most,
    distance_table,
    items,
    non_negative,
    one_of,
    place,
    rows_of,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import places_of, tied, total

MOST_POINTS = 40

_LINKAGES: dict[str, Callable[[list[float]], float]] = {
    "single": min,
    "complete": max,
    "average": fmean,
}


def _table(D: Matrix) -> list[list[float]]:
    table = distance_table(D, "D")
    at_most(len(table), MOST_POINTS, "points")
    whole(len(table), "the number of points", 2)
    return table


def _linkage(table: list[list[float]], method: str) -> Callable[[list[int], list[int]], float]:
    combine = _LINKAGES[one_of(method, "method", *_LINKAGES)]
    return lambda first, second: combine([table[i][j] for i in first for j in second])


def _agglomerate(D: Matrix, method: str) -> Iterator[tuple[list[Any], bool]]:
    """Each merge, and whether another pair was as close."""
    table = _table(D)
    between = _linkage(table, method)
    clusters = {i: [i] for i in range(len(table))}
    gaps = {(a, b): table[a][b] for a, b in combinations(clusters, 2)}
    for new in range(len(table), 2 * len(table) - 1):
        height = min(gaps.values())
        (a, b), *rivals = sorted(pair for pair, gap in gaps.items() if tied(gap, height))
        yield [a, b, height], bool(rivals)
        merged = clusters.pop(a) + clusters.pop(b)
        gaps = {pair: gap for pair, gap in gaps.items() if a not in pair and b not in pair}
        gaps |= {(other, new): between(members, merged) for other, members in clusters.items()}
        clusters[new] = merged


def _replay(merges: Matrix) -> tuple[list[float], list[list[list[int]]]]:
    """The heights, and the clusters before any merge and after each."""
    rows = rows_of(merges, "merges")
    at_most(len(rows) + 1, MOST_POINTS, "points")
    clusters = {float(i): [i] for i in range(len(rows) + 1)}
    stages = [list(clusters.values())]
    for new, row in enumerate(rows, len(rows) + 1):
        if len(row) != 3 or row[0] == row[1] or not clusters.keys() >= set(row[:2]):
            raise UndefinedError(
                "each merge must be [a, b, height], of two clusters not yet merged"
            )
        clusters[new] = sorted(clusters.pop(row[0]) + clusters.pop(row[1]))
        stages.append(sorted(clusters.values()))
    heights = [row[2] for row in rows]
    if any(total([later, -earlier]) < 0 for earlier, later in pairwise([0.0, *heights])):
        raise UndefinedError("the heights of the merges cannot be negative, or fall")
    return heights, stages


def _members(cluster: Vector, name: str, table: list[list[float]]) -> list[int]:
    return [place(i, f"each of {name}", table) for i in items(cluster, name)]


@public
def cluster_distance(D: Matrix, first: Vector, second: Vector, method: str) -> float:
    """The linkage distance between two clusters, given as places, from 0, in a `distance_matrix`.

    Over all pairs across them, "single" takes the least, "complete" the greatest and "average" the
    mean.

    >>> cluster_distance(distance_matrix([0, 1, 10, 12]), [0, 1], [2, 3], "complete")
    12.0
    """
    table = _table(D)
    a, b = _members(first, "first", table), _members(second, "second", table)
    if len({*a, *b}) < len(a) + len(b):
        raise UndefinedError("no point can be listed twice in the two clusters")
    return _linkage(table, method)(a, b)


@public
def linkage_merges(D: Matrix, method: str) -> list[list[Any]]:
    """Bottom-up clustering of a `distance_matrix`, as one row [a, b, height] a merge, with a < b.

    As in SciPy, the n points are clusters 0 to n − 1, and merge i makes cluster n + i. `method` is
    "single", "complete" or "average". Among equally close pairs, the lowest a and then the lowest b
    goes first; `linkage_has_tie` tells when that rule was needed. At most 40 points.

    >>> linkage_merges(distance_matrix([0, 1, 10, 12]), "single")
    [[0, 1, 1.0], [2, 3, 2.0], [4, 5, 9.0]]
    """
    return [merge for merge, _ in _agglomerate(D, method)]


@public
def linkage_has_tie(D: Matrix, method: str) -> bool:
    """Whether at some merge two pairs of clusters are equally close, so that the order is a choice.

    >>> linkage_has_tie(distance_matrix([0, 1, 2]), "single")
    True
    """
    return any(had_rival for _, had_rival in _agglomerate(D, method))


@public
def merge_members(merges: Matrix) -> list[list[int]]:
    """The points in every numbered cluster: the n single points, then one cluster a merge.

    So merge [a, b, height] joins entries a and b of the result.

    >>> merge_members([[0, 1, 1], [2, 3, 4]])
    [[0], [1], [2], [0, 1], [0, 1, 2]]
    """
    _, stages = _replay(merges)
    made = [next(c for c in after if c not in before) for before, after in pairwise(stages)]
    return stages[0] + made


@public
def cut_into_clusters(merges: Matrix, k: int) -> list[list[int]]:
    """The k clusters left after the first n − k merges, each as its points, in ascending order.

    Undefined when the last merge made and the next have one height, as no cut then gives k.

    >>> cut_into_clusters([[0, 1, 1], [2, 3, 2], [4, 5, 9]], 2)
    [[0, 1], [2, 3]]
    """
    heights, stages = _replay(merges)
    made = len(stages) - whole(k, "k", 1, len(stages))
    if 0 < made < len(heights) and tied(heights[made - 1], heights[made]):
        raise UndefinedError(f"two merges tie in height, so no cut gives exactly {k} clusters")
    return stages[made]


@public
def cut_at_height(merges: Matrix, height: float) -> list[list[int]]:
    """The clusters once every merge at or below a height is made, in ascending order.

    >>> cut_at_height([[0, 1, 1], [2, 3, 2], [4, 5, 9]], 1.5)
    [[0, 1], [2], [3]]
    """
    heights, stages = _replay(merges)
    cut = non_negative(height, "height")
    return stages[sum(total([merge, -cut]) <= 0 for merge in heights)]


@public
def cophenetic_distance(merges: Matrix, a: int, b: int) -> float:
    """The height at which two points, counted from 0, first share a cluster.

    >>> cophenetic_distance([[0, 1, 1], [2, 3, 2], [4, 5, 9]], 1, 2)
    9.0
    """
    heights, stages = _replay(merges)
    pair = {place(a, "a", stages[0]), place(b, "b", stages[0])}
    levels = zip([0.0, *heights], stages, strict=True)
    return next(height for height, clusters in levels if any(map(pair.issubset, clusters)))


@public
def two_way_splits(points: int) -> int:
    """The ways to split n points into two non-empty clusters, as a top-down first step could.

    2ⁿ⁻¹ − 1, for at most 200 points.

    >>> two_way_splits(5)
    15
    """
    return 2 ** (whole(points, "points", 1, 200) - 1) - 1


@public
def candidate_merges(clusters: int) -> int:
    """The pairs that a bottom-up step chooses among.

    n(n − 1)/2.

    >>> candidate_merges(5)
    10
    """
    return comb(whole(clusters, "clusters", 1), 2)


@public
def divisive_split(D: Matrix) -> list[list[int]]:
    """The first top-down split of a `distance_matrix` by DIANA: [splinter group, the rest].

    The point farthest on average from the others leaves first. Then, while some point is on average
    nearer the splinter group than the rest, the one for which that gap is largest follows. Among
    equals the lowest place moves. At most 40 points.

    >>> divisive_split(distance_matrix([0, 1, 10, 12]))
    [[2, 3], [0, 1]]
    """
    table = _table(D)
    average = _linkage(table, "average")
    splinter: list[int] = []
    rest = list(range(len(table)))
    while len(rest) > 1:
        stay = [average([i], [j for j in rest if j != i]) for i in rest]
        leave = [average([i], splinter) if splinter else 0.0 for i in rest]
        gaps = [total([far, -near]) for far, near in zip(stay, leave, strict=True)]
        if splinter and max(gaps) <= 0:
            break
        splinter.append(rest.pop(places_of(max(gaps), gaps)[0]))
    return [sorted(splinter), rest]
