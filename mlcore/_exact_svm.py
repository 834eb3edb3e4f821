"""Small linear SVMs, solved in whole numbers so that degenerate data cannot mislead the solver.

The optimality conditions of the dual are a linear complementarity problem, and Lemke's pivoting
either solves that or proves that it has no solution, which means the classes are not separable.
"""

import functools
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    at_most,
    points_of,
    positive,
    same_length,
    signs,
)
from mlcore._guard import UndefinedError

MOST_POINTS_HARD = 40
MOST_POINTS_SOFT = 20
MOST_DIMENSIONS = 6
MOST_PIVOTS = 300
DIGITS = 12


@dataclass(frozen=True)
class Solution:
    w: tuple[Fraction, ...]
    bias_range: tuple[Fraction, Fraction]
    multipliers: tuple[Fraction, ...]
    margins: tuple[Fraction, ...]  # y(w·x + b), with b in the middle of its range


def solve(X: Matrix | Vector, y: Vector, C: float | None) -> Solution | None:
    """The optimum, with a hard margin when C is None; or None when no hyperplane separates."""
    points, labels = points_of(X, "X"), signs(y)
    same_length(points, labels, "X and y")
    at_most(len(points), MOST_POINTS_HARD if C is None else MOST_POINTS_SOFT, "points")
    at_most(points.shape[1], MOST_DIMENSIONS, "features")
    if len(set(labels)) < 2:
        raise UndefinedError("y must include both classes")
    cost = None if C is None else positive(C, "C")
    return _solve(tuple(map(tuple, points.tolist())), tuple(labels), cost)


def on_a_grid(points: Array) -> tuple[Array, Fraction]:
    """Whole numbers and their unit, keeping twelve digits of the largest coordinate."""
    largest = abs(points).max()
    unit = Fraction(10) ** (math.floor(math.log10(largest or 1)) + 1 - DIGITS)
    steps = np.rint(points / float(unit)).astype(np.int64)
    common = int(np.gcd.reduce(steps.ravel())) or 1
    return (steps // common).astype(object), unit * common


@functools.lru_cache(maxsize=256)  # a question asks several things of one fit
def _solve(
    points: tuple[tuple[float, ...], ...], labels: tuple[int, ...], C: float | None
) -> Solution | None:
    grid, unit = on_a_grid(np.array(points))
    y = np.array(labels, dtype=object)
    signed = grid * y[:, None]
    bound = None if C is None else Fraction(f"{C:.{DIGITS}g}") * unit**2
    if (found := _multipliers(signed @ signed.T, y, bound)) is None:
        return None
    alphas, denominator = found
    w = alphas @ signed
    scores = grid @ w
    # The total hinge loss, as b rises, has slope −(positives) and gains 1 at each of these.
    bends = sorted(y * denominator - scores)
    low, high = bends[labels.count(1) - 1], bends[labels.count(1)]
    return Solution(
        w=tuple(Fraction(entry, denominator) / unit for entry in w),
        bias_range=(Fraction(low, denominator), Fraction(high, denominator)),
        multipliers=tuple(Fraction(alpha, denominator) / unit**2 for alpha in alphas),
        margins=tuple(Fraction(m, 2 * denominator) for m in y * (2 * scores + low + high)),
    )


def _multipliers(Q: Array, y: Array, C: Fraction | None) -> tuple[Array, int] | None:
    """The dual's α as numerators and a denominator.

    The unknowns are α, the two signs of b and the slacks ξ, all times C's denominator. They pair
    with Qα + yb + ξ − 1 ≥ 0, with ∓y·α ≥ 0 and with C − α ≥ 0.
    """
    n = len(y)
    links = np.column_stack([y, -y] if C is None else [y, -y, np.eye(n, dtype=object)])
    M = np.zeros((n + links.shape[1],) * 2, dtype=object)
    M[:n, :n], M[:n, n:], M[n:, :n] = Q, links, -links.T
    scale = 1 if C is None else C.denominator
    q = [-scale] * n + [0, 0] + ([] if C is None else [C.numerator] * n)
    if (found := _lemke(M, q)) is None:
        return None
    return found[0][:n], found[1] * scale


def _lemke(M: Array, q: list[int]) -> tuple[Array, int] | None:
    """A z ≥ 0 with Mz + q ≥ 0 and z·(Mz + q) = 0, as numerators and a denominator.

    M must be positive semi-definite, and q must have a negative entry.
    """
    size = len(q)
    # Columns: the right-hand side, the residuals Mz + q, z, and one artificial variable.
    ones = np.ones(size, dtype=object)
    tableau = np.column_stack([np.array(q, dtype=object), np.eye(size, dtype=object), -M, -ones])
    basis, artificial, denominator = list(range(1, size + 1)), 2 * size + 1, 1
    column, row = artificial, min(range(size), key=lambda i: (q[i], -i))
    for _ in range(MOST_PIVOTS):
        kept = tableau[row] if tableau[row, column] > 0 else -tableau[row]
        # Bareiss's step: the division is exact, and keeps the numbers small.
        tableau = (tableau * kept[column] - np.outer(tableau[:, column], kept)) // denominator
        tableau[row], denominator = kept, kept[column]
        leaving, basis[row] = basis[row], column
        if leaving == artificial:
            values = dict(zip(basis, tableau[:, 0], strict=True))
            z = [values.get(size + 1 + i, 0) for i in range(size)]
            return np.array(z, dtype=object), denominator
        column = leaving + size if leaving <= size else leaving - size
        if not (blocking := [i for i, entry in enumerate(tableau[:, column]) if entry > 0]):
            return None
        row = _first_to_block(tableau, column, blocking)
    raise UndefinedError(f"the SVM was not solved within {MOST_PIVOTS} pivots")


def _first_to_block(tableau: Array, column: int, rows: list[int]) -> int:
    """The ratio test, with ties broken lexicographically so that pivoting cannot cycle."""
    best, *others = rows
    for row in others:
        for mine, theirs in zip(tableau[row], tableau[best], strict=True):
            if gap := mine * tableau[best, column] - theirs * tableau[row, column]:
                best = row if gap < 0 else best
                break
    return best
