"""Support vector machines."""

import math
from fractions import Fraction

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    non_negative,
    non_negatives,
    number,
    numbers,
    place,
    points_of,
    same_length,
    signs,
    symmetric,
)
from mlcore._exact_svm import Solution, solve
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, difference, product, total
from mlcore.linear_algebra import matrix_rank, quadratic_form
from mlcore.linear_classifiers import _length, functional_margins
from mlcore.ridge import ridge_penalty

ON_MARGIN = 1e-9  # the solver reads twelve digits, so thirds and roots miss by a little


def _shortfalls(margins: Array | tuple[Fraction, ...]) -> Array:
    """1 − y(w·x + b), and exactly 0 for a point on its margin."""
    gaps = 1 - np.array(margins, dtype=float)
    return gaps * (abs(gaps) > ON_MARGIN)


def _has_one_bias(solution: Solution) -> bool:
    low, high = solution.bias_range
    return high - low <= ON_MARGIN


def _fit(X: Matrix | Vector, y: Vector, C: float | None) -> Solution:
    if (solution := solve(X, y, C)) is None:
        raise UndefinedError("the classes are not linearly separable, so no hard margin exists")
    return solution


def _unique_fit(X: Matrix | Vector, y: Vector, C: float | None) -> Solution:
    solution = _fit(X, y, C)
    if not _has_one_bias(solution):
        low, high = solution.bias_range
        raise UndefinedError(f"every bias from {float(low):g} to {float(high):g} is optimal")
    return solution


def _signed_multipliers(y: Vector, alphas: Vector) -> Array:
    labels, multipliers = signs(y), non_negatives(alphas, "alphas")
    same_length(labels, multipliers, "y and alphas")
    return np.multiply(labels, multipliers)


@public
def margin_width(w: Vector | float) -> float:
    """The distance between the planes w·x + b = 1 and −1. Each is half this from the boundary.

    2 / ‖w‖. Undefined when w is 0.

    >>> margin_width([3, 4])
    0.4
    """
    return 2 / _length(w)


@public
def geometric_margin(X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0) -> float:
    """The distance from a boundary to the nearest row; negative if any row is on the wrong side.

    min y (w·x + b) / ‖w‖.

    >>> geometric_margin([[1, 3], [0, 0]], [1, -1], [3, 4], -5)
    1.0
    """
    return float(functional_margins(X, y, w, b).min()) / _length(w)


@public
def slacks(X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0) -> Array:
    """Each row's slack, or hinge loss: 0 on or beyond its margin, and above 1 when misclassified.

    max(0, 1 − y (w·x + b)), with labels 1 and −1.

    >>> slacks([3, 1, 0.5, -1], [1, 1, 1, 1], 1)
    array([0. , 0. , 0.5, 2. ])
    """
    return np.maximum(0, _shortfalls(functional_margins(X, y, w, b)))


@public
def hinge_loss(y: float, score: float) -> float:
    """The hinge loss of one example from its label, 1 or −1, and its score.

    max(0, 1 − y · score).

    >>> hinge_loss(-1, 0.5)
    1.5
    """
    return float(slacks([number(score, "score")], [y], 1)[0])


@public
def svm_objective(X: Matrix | Vector, y: Vector, w: Vector | float, b: float, C: float) -> float:
    """The soft-margin primal objective, in which C weights the total slack.

    ½‖w‖² + C Σ ξᵢ.

    >>> svm_objective([2, 0.5, -1], [1, 1, -1], 1, 0, 10)
    5.5
    """
    return soft_margin_cost(w, float(slacks(X, y, w, b).sum()), C)


@public
def soft_margin_cost(w: Vector | float, slack: float, C: float) -> float:
    """The `svm_objective` when a question gives the total slack in place of the data.

    >>> soft_margin_cost([3, 4], 1.5, 2)
    15.5
    """
    return ridge_penalty(w, 0.5) + non_negative(C, "C") * non_negative(slack, "slack")


@public
def margin_points(X: Matrix | Vector, y: Vector, w: Vector | float, b: float = 0) -> list[int]:
    """The places, from 0, of the rows exactly on their own margin, where y (w·x + b) = 1.

    >>> margin_points([3, 1, 0.5, -1], [1, 1, 1, -1], 1)
    [1, 3]
    """
    return np.flatnonzero(_shortfalls(functional_margins(X, y, w, b)) == 0).tolist()


@public
def svm_weights(X: Matrix | Vector, y: Vector, *, C: float | None = None) -> Array:
    """The w of the linear SVM, found exactly: hard-margin, or soft-margin when C is given.

    It minimises ½‖w‖² + C Σ ξᵢ, with the margins at w·x + b = ±1. A hard margin is undefined unless
    `is_separable`. At most 6 features, and 40 points for a hard margin or 20 for a soft one.

    >>> svm_weights([[1, 1], [2, 3]], [-1, 1])
    array([0.4, 0.8])
    """
    return np.array(_fit(X, y, C).w, dtype=float)


@public
def svm_bias(X: Matrix | Vector, y: Vector, *, C: float | None = None) -> float:
    """The b that goes with `svm_weights`.

    A hard margin has exactly one. A soft margin may have a whole range, and then it is undefined.

    >>> svm_bias([[1, 1], [2, 3]], [-1, 1])
    -2.2
    """
    return float(_unique_fit(X, y, C).bias_range[0])


@public
def svm_bias_range(X: Matrix | Vector, y: Vector, *, C: float | None = None) -> list[float]:
    """[lowest, highest] of the optimal biases. `svm_bias` exists when the two are equal.

    >>> svm_bias_range([-1, 1], [-1, 1], C=0.25)
    [-0.5, 0.5]
    """
    return list(map(float, _fit(X, y, C).bias_range))


@public
def support_vectors(X: Matrix | Vector, y: Vector, *, C: float | None = None) -> list[int]:
    """The places, from 0, of the rows on or inside the SVM's margin, where y (w·x + b) ≤ 1.

    A row on the margin counts even if its multiplier can be 0. Undefined when `svm_bias` is.

    >>> support_vectors([[1, 1], [2, 3], [4, 4]], [-1, 1, 1])
    [0, 1]
    """
    return np.flatnonzero(_shortfalls(_unique_fit(X, y, C).margins) >= 0).tolist()


@public
def svm_is_degenerate(X: Matrix | Vector, y: Vector, *, C: float | None = None) -> bool:
    """Whether the bias is a range, or the rows on the margins are affinely dependent.

    In the plane that means four or more of them, three in a line, or a repeated one. Where it is
    false, the bias and the multipliers are both unique.

    >>> svm_is_degenerate([[1, 0], [0, 1], [0, -1], [-1, 0]], [1, 1, -1, -1])
    True
    """
    solution = _fit(X, y, C)
    if not _has_one_bias(solution):
        return True
    on_margin = points_of(X, "X")[_shortfalls(solution.margins) == 0]
    return matrix_rank(difference(on_margin, on_margin[0])) < len(on_margin) - 1


@public
def svm_multipliers(X: Matrix | Vector, y: Vector, *, C: float | None = None) -> Array:
    """The dual variables α of the SVM, one a row.

    They give w = Σ αᵢyᵢxᵢ, with Σ αᵢyᵢ = 0 and 0 ≤ αᵢ ≤ C. Undefined when `svm_is_degenerate`.

    >>> svm_multipliers([[1, 1], [2, 3], [4, 4]], [-1, 1, 1])
    array([0.4, 0.4, 0. ])
    """
    if svm_is_degenerate(X, y, C=C):
        raise UndefinedError("the SVM is degenerate, so its multipliers or bias may not be unique")
    return np.array(_fit(X, y, C).multipliers, dtype=float)


@public
def svm_changes_without(X: Matrix | Vector, y: Vector, index: int) -> bool:
    """Whether the hard-margin w or b changes when one row, counted from 0, is removed.

    Removing a support vector need not change them. Undefined if that row is all of its class.

    >>> svm_changes_without([[1, 1], [2, 3], [4, 4]], [-1, 1, 1], 2)
    False
    """
    points, before = points_of(X, "X"), _fit(X, y, None)
    i = place(index, "index", points)
    if before.multipliers[i] == 0:
        return False
    after = _fit(np.delete(points, i, axis=0), np.delete(signs(y), i), None)
    return math.dist(after.w, before.w) > ON_MARGIN * math.hypot(*before.w)  # w fixes b


@public
def dual_weights(X: Matrix | Vector, y: Vector, alphas: Vector) -> Array:
    """The primal weights that given multipliers stand for.

    w = Σ αᵢyᵢxᵢ.

    >>> dual_weights([[1, 1], [2, 3]], [-1, 1], [0.4, 0.4])
    array([0.4, 0.8])
    """
    points, signed = points_of(X, "X"), _signed_multipliers(y, alphas)
    same_length(points, signed, "X and y")
    return product(signed, points)


@public
def dual_objective(gram: Matrix, y: Vector, alphas: Vector) -> float:
    """The dual objective at given multipliers, from the kernel values that `gram_matrix` gives.

    Σ αᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ. The constraints are not checked.

    >>> dual_objective([[1, -1], [-1, 1]], [1, -1], [0.5, 0.5])
    0.5
    """
    kernel, signed = symmetric(gram, "gram"), _signed_multipliers(y, alphas)
    same_length(kernel, signed, "gram and y")
    return total([abs(signed).sum(), -quadratic_form(kernel, signed) / 2])


@public
def dual_score(kernel_values: Vector, y: Vector, alphas: Vector, b: float = 0) -> float:
    """A kernel SVM's score for a point, from its kernel value with each training row.

    Σ αᵢyᵢK(xᵢ, x) + b.

    >>> dual_score([4, 1], [1, -1], [0.5, 0.5], -1)
    0.5
    """
    values, signed = numbers(kernel_values, "kernel_values"), _signed_multipliers(y, alphas)
    same_length(values, signed, "kernel_values and y")
    return affine(signed.tolist(), values, number(b, "b"))


@public
def missing_multiplier(y: Vector, others: Vector) -> float:
    """The last row's multiplier, given all the others.

    It follows from Σ αᵢyᵢ = 0. Undefined if it would be negative.

    >>> missing_multiplier([1, 1, -1], [0.5, 0.25])
    0.75
    """
    *labels, last = signs(y)
    known = non_negatives(others, "others")
    same_length(labels, known, "y without its last label, and others")
    return non_negative(-last * affine(labels, known), "the missing multiplier")
