"""Factorials, combinations and permutations, refused before they grow past the reader's range."""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction

from grading.limits import MAX_EXPONENT, Unreadable, out_of_range

Number = Fraction | Decimal
_LARGEST_FACTORIAL = 166  # 167! is past 10^300


def _whole(value: Number) -> int:
    if value < 0 or value != int(value):
        raise Unreadable("Factorials, combinations and permutations take whole numbers from 0 up.")
    return int(value)


def factorial(count: Number) -> int:
    if _whole(count) > _LARGEST_FACTORIAL:
        raise out_of_range()
    return math.factorial(int(count))


def binomial(total: Number, chosen: Number) -> int:
    n, k = _whole(total), _whole(chosen)
    if k > n:
        raise Unreadable("That chooses more than there are. The total comes first, as in C(5,2).")
    k = min(k, n - k)
    if k and k * math.log10(n // k) > MAX_EXPONENT:  # C(n, k) is at least (n/k)^k
        raise out_of_range()
    return math.comb(n, k)


def permutations(total: Number, chosen: Number) -> int:
    return binomial(total, chosen) * factorial(chosen)


COUNTS: dict[str, Callable[..., int]] = {
    function.__name__: function for function in (factorial, binomial, permutations)
}
