"""Exact values from floats, and back to the digits that a person writes."""

import math
from decimal import Decimal
from fractions import Fraction

_DIGITS = 12  # of a float's sixteen, those that survive a page of arithmetic
_NOISE_AROUND_ZERO = 1e-12
_MAX_SIMPLE_DENOMINATOR = 1000


def exact(value: int | float | Fraction) -> Fraction:
    """The value that a computation meant: 0.1 + 0.2 gives 3/10, and 0.1 + 0.2 - 0.3 gives 0."""
    if not isinstance(value, float):
        return Fraction(int(value.numerator), int(value.denominator))  # numpy's integers overflow
    return Fraction(0) if abs(value) < _NOISE_AROUND_ZERO else without_noise(value)


def without_noise(value: float) -> Fraction:
    """The float to twelve significant figures, however small it is. Whole digits are kept."""
    if not math.isfinite(value):
        raise ValueError(f"{value} is not a finite number")
    if 10**_DIGITS <= abs(value) <= 2**53:
        return Fraction(round(value))
    return Fraction(*Decimal(f"{value:.{_DIGITS}g}").as_integer_ratio())


def leading_power(value: Fraction) -> int:
    """The power of ten of the first digit: 2 for 345, -2 for 0.03, and 0 for 0."""
    if not value:
        return 0
    power = math.floor(math.log10(abs(value.numerator)) - math.log10(value.denominator)) + 1
    while Fraction(10) ** power > abs(value):
        power -= 1
    return power


def round_to(value: Fraction, step: Fraction) -> Fraction:
    """The nearest multiple of the step. Halves go away from zero, as they do by hand."""
    steps = (2 * abs(value) + step) // (2 * step)
    return step * (steps if value > 0 else -steps)


def write_decimal(value: Fraction, places: int | None = None) -> str:
    """Plain digits: to `places` places, or else to twelve figures with no trailing zeros."""
    top, bottom = value.as_integer_ratio()
    if places is None:
        if bottom == 1:
            return str(top)
        return (
            write_decimal(value, max(_DIGITS - 1 - leading_power(value), 1)).rstrip("0").rstrip(".")
        )
    steps = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    digits = str(steps).zfill(places + 1)
    sign = "-" if top < 0 and steps else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def simple_fraction(value: Fraction) -> Fraction | None:
    """The small fraction that a rounded key stands for. None for integers and for the rest."""
    simple = value.limit_denominator(_MAX_SIMPLE_DENOMINATOR)
    is_simple = simple.denominator > 1 and abs(simple.numerator) < 10 * _MAX_SIMPLE_DENOMINATOR
    return simple if is_simple and abs(simple - value) * 10 ** (_DIGITS - 1) <= abs(value) else None
