"""Linear separability and convex hulls."""

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    plane_points,
    point_of,
    points_of,
    same_length,
    signs,
)
from mlcore._exact_svm import on_a_grid, solve
from mlcore._guard import public


@public
def is_separable(X: Matrix | Vector, y: Vector) -> bool:
    """Whether a hyperplane has the rows labelled 1 strictly on one side and the rest on the other.

    The other label is −1 or 0. A single class is separable. At most 40 points and 6 features.

    >>> is_separable([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1])
    False
    """
    points, labels = points_of(X, "X"), signs(y)
    same_length(points, labels, "X and y")
    return len(set(labels)) == 1 or solve(points, labels, None) is not None


@public
def hulls_meet(first: Matrix | Vector, second: Matrix | Vector) -> bool:
    """Whether the convex hulls of two sets of points touch or overlap, so that no line parts them.

    At most 40 points in all, and 6 features.

    >>> hulls_meet([[0, 0], [2, 2]], [[0, 2], [2, 0]])
    True
    """
    a, b = points_of(first, "first"), points_of(second, "second")
    same_length(a[0], b[0], "the points of first and second")
    return not is_separable(np.vstack([a, b]), [1] * len(a) + [-1] * len(b))


@public
def in_convex_hull(x: Vector | float, X: Matrix | Vector) -> bool:
    """Whether a point is inside the convex hull of the rows of X, or on its edge.

    At most 39 rows and 6 features.

    >>> in_convex_hull([0, 1], [[1, 1], [-1, 1]])
    True
    """
    return hulls_meet([point_of(x, "x")], X)


def _turn(o: list[int], a: list[int], b: list[int]) -> int:
    """Positive when o → a → b turns left, and 0 when the three are in line."""
    return (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0])


@public
def convex_hull(X: Matrix) -> Array:
    """The corners of the convex hull of points in the plane, one a row.

    They run anticlockwise from the leftmost (the lowest, among equals). A point part-way along an
    edge is no corner, so points in a line give two rows, and a single point one.

    >>> convex_hull([[0, 0], [1, 1], [0, 4], [4, 0]])
    array([[0., 0.],
           [4., 0.],
           [0., 4.]])
    """
    points = plane_points(X, "X")
    grid = on_a_grid(points)[0].tolist()
    distinct = {tuple(point): i for i, point in enumerate(grid)}
    order = [distinct[point] for point in sorted(distinct)]

    def chain(places: list[int]) -> list[int]:
        kept: list[int] = []
        for i in places:
            while len(kept) > 1 and _turn(grid[kept[-2]], grid[kept[-1]], grid[i]) <= 0:
                kept.pop()
            kept.append(i)
        return kept[:-1]

    return points[chain(order) + chain(order[::-1]) or order]
