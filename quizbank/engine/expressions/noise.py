"""Treating floats as the decimals that they stand for, so that 0.1 + 0.2 is 0.3.

Noise is always relative. A sum that cancels is made exactly 0 where it is computed, so a tiny
number that is met later, such as a product of likelihoods, is real and is kept.
"""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

import numpy as np

_RELATIVE_NOISE = 1e-12
_LARGEST_NOISE = 1e-4
_ALL_DIGITS_MATTER = 1e9
_LARGEST_DENOMINATOR = 100_000
_STUDENT_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def denoise(number: float) -> float:
    """The number to twelve significant figures, or to fifteen if it is large."""
    if not isinstance(number, float):
        return number
    return float(f"{number:.15g}" if abs(number) >= _ALL_DIGITS_MATTER else f"{number:.12g}") + 0.0


def close(a: float, b: float) -> bool:
    """Whether two numbers are equal apart from noise."""
    if a == b:
        return True
    if not (isinstance(a, float) or isinstance(b, float)):
        return False
    gap = abs(a - b)
    return gap <= _LARGEST_NOISE and gap <= _RELATIVE_NOISE * max(abs(a), abs(b))


def cancel(total: float, term: float) -> float:
    """A sum, made exactly 0 when it is mere noise beside one of its terms."""
    if isinstance(total, float) and abs(total) <= min(_RELATIVE_NOISE * abs(term), _LARGEST_NOISE):
        return 0.0
    return total


def comparable(value: Any) -> Any:
    """A hashable key under which values that differ only by noise are ties."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    return tuple(map(comparable, value)) if isinstance(value, list) else denoise(value)


def as_decimal(number: float) -> Decimal:
    return Decimal(repr(denoise(number))) if isinstance(number, float) else Decimal(number)


def round_decimal(number: Decimal, places: int) -> Decimal:
    """Round with halves going away from zero."""
    return number.quantize(Decimal(1).scaleb(-places), context=_STUDENT_ROUNDING)


def as_fraction(number: float) -> Fraction | None:
    """The simple fraction that a number stands for, if there is one."""
    nearest = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
    # Among so many denominators a looser match would find one for irrational numbers too.
    slack = min(1e-13 * abs(number), 1e-5 / nearest.denominator**2)
    return nearest if abs(nearest - number) <= slack or denoise(number) == nearest else None
