"""Vectors and matrices."""

from fractions import Fraction
from typing import Any

import numpy as np

from .. import operators
from ..errors import ExpressionError
from ..meter import Run, check_items
from ..noise import as_decimal, as_fraction
from ..values import as_array, items, leaves, number, truth, whole
from .registry import Group

group = Group("Vectors and matrices")
_LARGEST_SQUARE = 10


@group
def array(values: Any) -> np.ndarray:
    """A list of numbers as a vector, or a list of rows as a matrix, with element-wise arithmetic.

    >>> 2 * array([1, 2]) + 1
    [3, 5]
    """
    return as_array(values)


@group
def shape(values: Any) -> list[int]:
    """The length of a vector, or the numbers of rows and columns of a matrix, as a list.

    >>> shape([[1, 2, 3], [4, 5, 6]])
    [2, 3]
    """
    return list(as_array(values).shape)


@group
def flatten(values: Any) -> Any:
    """All the entries of a matrix or a nested list, row after row.

    >>> flatten([[1, 2], [3]])
    [1, 2, 3]
    """
    return values.ravel() if type(values) is np.ndarray else leaves(values)


@group
def where(condition: Any, yes: Any, no: Any) -> Any:
    """`yes` where the condition holds and `no` elsewhere, element by element.

    >>> where(array([3, -1]) > 0, 1, -1)
    [1, -1]
    >>> where([True, False], "spam", "ham")
    ['spam', 'ham']
    """
    if type(yes) is str or type(no) is str:
        return [yes if truth(holds) else no for holds in items(condition)]
    return operators.elementwise(lambda holds, a, b: a if truth(holds) else b, condition, yes, no)


@group
def dot(run: Run, a: Any, b: Any) -> Any:
    """The dot product of two vectors, or a matrix product: the same as `a @ b`.

    >>> dot([1, 2], [3, 4])
    11
    """
    return operators.matrix_product(a, b, run)


@group
def outer(a: Any, b: Any) -> np.ndarray:
    """The matrix whose entry (i, j) is `a[i] * b[j]`.

    >>> outer([1, 2], [3, 4])
    [[3, 4], [6, 8]]
    """
    column, row = as_array(a).reshape(-1, 1), as_array(b).ravel()
    return operators.elementwise(operators.multiply, column, row)


@group
def norm(vector: Any, p: float = 2) -> float:
    """The length of a vector: Euclidean, or the sum of sizes with `p=1`, or the largest with `inf`.

    A matrix is taken as one long vector, which gives its Frobenius norm.

    >>> [norm([3, -4]), norm([3, -4], 1), norm([3, -4], inf)]
    [5.0, 7, 4]
    """
    sizes = [abs(number(leaf)) for leaf in leaves(vector)]
    if number(p) < 1:
        raise ExpressionError("`p` must be at least 1.")
    if p == np.inf:
        return max(sizes, default=0)
    powers = operators.total([operators.power(size, p) for size in sizes])
    return powers if p == 1 else powers ** (1 / p)


@group
def transpose(matrix: Any) -> Any:
    """The matrix with rows and columns swapped. Lists of strings work too, for tables.

    >>> transpose([[1, 2], [3, 4]])
    [[1, 3], [2, 4]]
    """
    if type(matrix) is np.ndarray:
        return matrix.T
    if all(type(leaf) is not str for leaf in leaves(matrix)):
        return as_array(matrix).T
    rows = [items(row) for row in items(matrix)]
    if len(set(map(len, rows))) > 1:
        raise ExpressionError("The rows must all have the same length.")
    return list(zip(*rows, strict=True))


@group
def identity(n: int) -> np.ndarray:
    """The `n` by `n` identity matrix.

    >>> identity(2)
    [[1, 0], [0, 1]]
    """
    n = whole(n, "`n`")
    if n < 1:
        raise ExpressionError("`n` must be at least 1.")
    check_items(n * n)
    return np.identity(n, dtype=int)


@group
def diag(values: Any) -> np.ndarray:
    """The diagonal of a matrix, or the diagonal matrix made from a vector.

    >>> [diag([[1, 2], [3, 4]]), diag([5, 6])]
    [[1, 4], [[5, 0], [0, 6]]]
    """
    given = as_array(values)
    if given.ndim == 1:
        check_items(given.size**2)
    return np.diag(given)


@group
def det(run: Run, matrix: Any) -> float:
    """The determinant of a square matrix of up to 10 rows. A singular matrix gives exactly 0.

    >>> det([[1, 2], [3, 4]])
    -2
    """
    determinant, _ = _eliminate(matrix, run)
    return int(determinant) if determinant.denominator == 1 else float(determinant)


@group
def inverse(run: Run, matrix: Any) -> np.ndarray:
    """The inverse of a square matrix of up to 10 rows. A singular matrix is refused.

    >>> inverse([[1, 2], [3, 4]])
    [[-2.0, 1.0], [1.5, -0.5]]
    """
    determinant, rows = _eliminate(matrix, run)
    if determinant == 0:
        raise ExpressionError("The matrix is singular. Add `det(...) != 0` under `require`.")
    return np.array(rows, dtype=float)


def _eliminate(matrix: Any, run: Run) -> tuple[Fraction, list[list[Fraction]]]:
    """The determinant and the inverse, by Gauss-Jordan in fractions so that 0 is exactly 0."""
    square = as_array(matrix)
    if square.ndim != 2 or not 0 < len(square) == square.shape[1] <= _LARGEST_SQUARE:
        raise ExpressionError(f"A square matrix of at most {_LARGEST_SQUARE} rows is needed.")
    n = len(square)
    run.charge(30 * n**3 + n**5)
    rows = [
        [*map(_exact, row), *(Fraction(i == j) for j in range(n))]
        for i, row in enumerate(square.tolist())
    ]
    determinant = Fraction(1)
    for column in range(n):
        place = next((i for i in range(column, n) if rows[i][column]), None)
        if place is None:
            return Fraction(0), []
        rows[column], rows[place] = rows[place], rows[column]
        pivot = rows[column][column]
        determinant *= pivot if place == column else -pivot
        unit = [entry / pivot for entry in rows[column]]
        rows = [
            unit if i == column else [a - row[column] * b for a, b in zip(row, unit, strict=True)]
            for i, row in enumerate(rows)
        ]
    return determinant, [row[n:] for row in rows]


def _exact(entry: float) -> Fraction:
    if type(entry) is not float:
        return Fraction(entry)
    return as_fraction(entry) or Fraction(as_decimal(entry))
