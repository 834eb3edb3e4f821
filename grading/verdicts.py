"""Grading in one call, from text to a verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from grading.formulas import formulas_agree, read_formula
from grading.limits import Unreadable
from grading.numbers import plain_decimal, read_number
from grading.precision import within


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Literal["correct", "incorrect", "invalid"]
    message: str  # plain text, which never gives the key away


_CORRECT = Verdict("correct", "That is right.")
_WRONG_NUMBER = Verdict("incorrect", "That value is outside the accepted range.")
_WRONG_FORMULA = Verdict("incorrect", "That formula is not equal to the answer.")


def grade_number(typed: str, *, key: str, tolerance: str) -> Verdict:
    """Grade typed text against key ± tolerance. Only a bad key or tolerance raises ValueError."""
    wanted, margin = _stated(key), _stated(tolerance)
    if margin.numerator < 0:
        raise ValueError("the tolerance cannot be negative")
    if (value := plain_decimal(typed)) is None:
        try:
            value = read_number(typed).value
        except Unreadable as error:
            return Verdict("invalid", str(error))
    return _CORRECT if within(value, wanted, margin) else _WRONG_NUMBER


def grade_formula(typed: str, *, key: str, symbols: Iterable[str]) -> Verdict:
    """Grade typed text against a formula. Only a bad key raises ValueError."""
    symbols = tuple(symbols)
    try:
        wanted = read_formula(key, symbols)
    except Unreadable as error:
        raise ValueError(f"the key cannot be read: {error}") from error
    try:
        given = read_formula(typed, symbols)
    except Unreadable as error:
        return Verdict("invalid", str(error))
    return _CORRECT if formulas_agree(given, wanted) else _WRONG_FORMULA


def _stated(number: str) -> Fraction:
    value = plain_decimal(number)
    return Fraction(number) if value is None else value
