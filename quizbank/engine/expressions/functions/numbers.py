"""Functions of numbers. Those of one number work on each element of a list or an array."""

import math
from collections.abc import Callable
from typing import Any

from ..errors import ExpressionError
from ..meter import MAX_DIGITS
from ..noise import as_decimal, cancel, close, denoise, round_decimal
from ..operators import elementwise
from ..values import leaves, too_large, whole
from .registry import Group

group = Group("Numbers")
_LARGEST_FACTORIAL = 69


@group
def abs_(x: Any) -> Any:
    """The size of a number, without its sign.

    >>> abs([-3, 2])
    [3, 2]
    """
    return elementwise(abs, x)


@group
def sign(x: Any) -> Any:
    """1 for a positive number, -1 for a negative one, and 0 for zero.

    >>> sign([-2.5, 0, 7])
    [-1, 0, 1]
    """
    return elementwise(lambda value: (value > 0) - (value < 0), x)


@group
def round_(x: Any, places: int = 0) -> Any:
    """Round as a student does, with halves going away from zero.

    >>> [round(2.5), round(-2.5), round(2.675, 2)]
    [3, -3, 2.68]
    """
    places = whole(places, "`places`")
    if abs(places) > MAX_DIGITS:
        raise too_large()
    kind = float if places > 0 else int
    return elementwise(lambda value: kind(round_decimal(as_decimal(value), places)) + 0, x)


@group
def floor(x: Any) -> Any:
    """The largest whole number that is not above `x`.

    >>> floor(0.29 * 100)
    29
    """
    return elementwise(lambda value: math.floor(denoise(value)), x)


@group
def ceil(x: Any) -> Any:
    """The smallest whole number that is not below `x`.

    >>> ceil(0.07 * 100)
    7
    """
    return elementwise(lambda value: math.ceil(denoise(value)), x)


@group
def int_(x: Any) -> Any:
    """The whole part of a number; 1 for true and 0 for false.

    >>> [int(-2.7), int(3 > 2)]
    [-2, 1]
    """
    return elementwise(lambda value: int(denoise(value)), x)


@group
def float_(x: Any) -> Any:
    """A number as a decimal, which in an array may be larger than a whole number can.

    >>> float(3)
    3.0
    """
    return elementwise(float, x)


@group
def clip(x: Any, low: Any, high: Any) -> Any:
    """`x`, moved to the nearer end if it lies outside `low` to `high`.

    >>> clip([-2, 0.5, 3], 0, 1)
    [0, 0.5, 1]
    """
    return elementwise(lambda value, least, most: min(max(value, least), most), x, low, high)


@group
def sqrt(x: Any) -> Any:
    """The square root. A negative number is refused.

    >>> sqrt(6.25)
    2.5
    """

    def root(value: float) -> float:
        if value < 0:
            raise ExpressionError(f"The negative number {denoise(value)} has no square root.")
        return math.sqrt(value)

    return elementwise(root, x)


@group
def exp(x: Any) -> Any:
    """e to the power `x`.

    >>> round(exp(1), 4)
    2.7183
    """
    return elementwise(math.exp, x)


def _logarithm(function: Callable[[float], float], x: Any) -> Any:
    def checked(value: float) -> float:
        if value <= 0:
            raise ExpressionError(f"{denoise(value)} has no logarithm, as it is not positive.")
        return 0.0 if close(value, 1) else function(value)

    return elementwise(checked, x)


@group
def ln(x: Any) -> Any:
    """The natural logarithm.

    >>> ln(e ** 2)
    2.0
    """
    return _logarithm(math.log, x)


@group
def log2(x: Any) -> Any:
    """The logarithm to base 2.

    >>> log2(8)
    3.0
    """
    return _logarithm(math.log2, x)


@group
def log10(x: Any) -> Any:
    """The logarithm to base 10.

    >>> log10(0.01)
    -2.0
    """
    return _logarithm(math.log10, x)


@group
def sin(x: Any) -> Any:
    """The sine of an angle in radians.

    >>> sin(pi / 6)
    0.5
    """
    return elementwise(lambda angle: cancel(math.sin(angle), angle), x)


@group
def cos(x: Any) -> Any:
    """The cosine of an angle in radians.

    >>> cos(pi / 2)
    0.0
    """
    return elementwise(lambda angle: cancel(math.cos(angle), angle), x)


@group
def acos(x: Any) -> Any:
    """The angle, in radians from 0 to pi, whose cosine is `x`.

    >>> acos(0.5) * 180 / pi
    60.0
    """

    def angle(cosine: float) -> float:
        if abs(denoise(cosine)) > 1:
            raise ExpressionError("A cosine lies between -1 and 1.")
        return math.acos(denoise(cosine) if close(abs(cosine), 1) else cosine)

    return elementwise(angle, x)


@group
def gcd(*numbers: Any) -> int:
    """The greatest common divisor of some whole numbers, or of a list of them.

    >>> gcd(12, 18)
    6
    """
    return math.gcd(*(whole(value, "Each number") for value in leaves(list(numbers))))


@group
def comb(n: int, k: int) -> int:
    """The number of ways to choose `k` things from `n`; 0 when `k` is above `n`.

    >>> comb(5, 2)
    10
    """
    n, k = whole(n, "`n`"), whole(k, "`k`")
    if min(n, k) < 0:
        raise ExpressionError("`n` and `k` cannot be negative.")
    fewer = min(k, n - k)
    if fewer > 0 and fewer * math.log10(n / fewer) > MAX_DIGITS:
        raise too_large()
    return math.comb(n, k)


@group
def factorial(n: int) -> int:
    """1 × 2 × … × `n`, and 1 for 0.

    >>> factorial(5)
    120
    """
    n = whole(n, "`n`")
    if not 0 <= n <= _LARGEST_FACTORIAL:
        raise ExpressionError(f"`n` must be from 0 to {_LARGEST_FACTORIAL}.")
    return math.factorial(n)
