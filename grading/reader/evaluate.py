"""The value of a tree without symbols: exact while it is rational, and a float after that."""

import math
from collections.abc import Callable
from fractions import Fraction

from grading.decimals import without_noise
from grading.limits import MAX_EXPONENT, Unreadable, out_of_range
from grading.reader.counting import COUNTS
from grading.reader.numerals import SAFE_BITS, in_range
from grading.reader.tree import ZERO, Node

Value = Fraction | float

DIVISION_BY_ZERO = "That divides by zero, so it has no value."

_MAX_EXACT_BITS = 4096  # past this, exact arithmetic is slow and a float is as good
_LARGEST = 10.0**MAX_EXPONENT
_CANCELLED = 1e-14  # what is left of a sum of floats, relative to its terms, when it is really 0
_LARGEST_ANGLE = 10**6  # past this, a float keeps too few digits of the last turn
_HALF = Fraction(1, 2)


def evaluate(tree: Node) -> Fraction:
    try:
        value = _value(tree)
    except ZeroDivisionError:
        raise Unreadable(DIVISION_BY_ZERO) from None
    except OverflowError:
        raise out_of_range() from None
    return without_noise(value) if isinstance(value, float) else value


def _value(node: Node) -> Value:
    kind, args, _, written = node
    if kind in ("number", "mixed"):
        return written
    value = _OPERATIONS[kind](*map(_value, args))
    if isinstance(value, float):
        if value and not 1 / _LARGEST <= abs(value) <= _LARGEST:
            raise out_of_range()
        return value
    bits = _bits(value)
    if bits < SAFE_BITS:
        return value
    return float(in_range(value)) if bits > _MAX_EXACT_BITS else in_range(value)


def _bits(value: Fraction) -> int:
    top, bottom = value.as_integer_ratio()
    return top.bit_length() + bottom.bit_length()


def _unless_cancelled(total: Value, term: Value) -> Value:
    is_noise = isinstance(total, float) and abs(total) < _CANCELLED * abs(float(term))
    return ZERO if is_noise else total


def _unless_lost(result: Value, *factors: Value) -> Value:
    """A float that has underflowed must not pass for 0."""
    if not result and all(factors):
        raise out_of_range()
    return result


def _power(base: Value, exponent: Value) -> Value:
    if not base:
        if not exponent:
            raise Unreadable("0^0 has no agreed value.")
        return ZERO if exponent > 0 else 1 / base
    if isinstance(exponent, float):
        near = without_noise(exponent)
        exponent = near if near.denominator == 1 and abs(near) < _MAX_EXACT_BITS else exponent
    if isinstance(exponent, float):
        if base < 0:
            raise _not_real()
        return _unless_lost(math.pow(base, exponent))
    times, degree = exponent.as_integer_ratio()
    if base < 0:
        if degree > 1:
            raise _not_real()
        return -_power(-base, exponent) if times % 2 else _power(-base, exponent)
    root = base if degree == 1 else _rational_root(base, degree)
    if isinstance(root, Fraction) and _bits(root) * abs(times) <= _MAX_EXACT_BITS:
        return root**times
    return _unless_lost(math.pow(base, exponent))


def _not_real() -> Unreadable:
    return Unreadable("A root or fractional power of a negative number is not a real number.")


def _rational_root(value: Value, degree: int) -> Fraction | None:
    if isinstance(value, float) or degree > 12 or _bits(value) > 1000:
        return None
    top, bottom = (
        math.isqrt(part) if degree == 2 else round(part ** (1 / degree))
        for part in value.as_integer_ratio()
    )
    is_exact = (top**degree, bottom**degree) == value.as_integer_ratio()
    return Fraction(top, bottom) if is_exact else None


def _root(value: Value, degree: Value) -> Value:
    if value < 0 and degree % 2 == 1:
        return -_power(-value, 1 / degree)
    return _power(value, 1 / degree)


def _ln(value: Value) -> float:
    if value <= 0:
        raise Unreadable("Only a positive number has a logarithm.")
    rounded = float(value)
    if abs(rounded - 1) < 1e-3:  # where a float has lost the digits that matter
        return math.log1p(_unless_cancelled(value - 1, value))
    return math.log(rounded)


def _whole_valued(function: Callable[..., int]) -> Callable[..., Fraction]:
    return lambda *values: Fraction(
        function(*(without_noise(x) if isinstance(x, float) else x for x in values))
    )


def _wave(function: Callable[[float], float], angle: Value) -> Value:
    if abs(float(angle)) > _LARGEST_ANGLE:
        raise Unreadable(f"That angle is too large: the limit is {_LARGEST_ANGLE:,}.")
    return _unless_cancelled(function(float(angle)), angle)


_OPERATIONS: dict[str, Callable[..., Value]] = {
    "e": lambda: math.e,
    "pi": lambda: math.pi,
    "+": lambda left, right: _unless_cancelled(left + right, left),
    "-": lambda left, right: _unless_cancelled(left - right, left),
    "*": lambda left, right: _unless_lost(left * right, left, right),
    "/": lambda top, bottom: _unless_lost(top / bottom, top),
    "^": _power,
    "negate": lambda value: -value,
    "percent": lambda value: value / 100,
    "sqrt": lambda value: _power(value, _HALF),
    "root": _root,
    "exp": lambda value: _unless_lost(math.exp(value)),
    "ln": _ln,
    "log": lambda value, base: _ln(value) / _ln(base),
    "abs": abs,
    "tanh": math.tanh,
    "max": max,
    "min": min,
    "floor": _whole_valued(math.floor),
    "ceil": _whole_valued(math.ceil),
    "degrees": math.radians,
    "sin": lambda angle: _wave(math.sin, angle),
    "cos": lambda angle: _wave(math.cos, angle),
    "tan": lambda angle: _wave(math.sin, angle) / _wave(math.cos, angle),
    **{name: _whole_valued(count) for name, count in COUNTS.items()},
}
