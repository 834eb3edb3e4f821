"""What number and vector parts share: a precision, a domain, and a key free of float noise."""

import copy
import math
from abc import abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from grading import Precision, exact, within, write_decimal
from quizbank.engine.compiled import Calculation, Scope
from quizbank.engine.expressions import Run
from quizbank.engine.faults import DrawError
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import Interval, Names, State
from quizbank.engine.kinds.domains import implied_domain
from quizbank.engine.kinds.keyed import KeyedPart, KeyedTemplate
from quizbank.engine.values import Values

MAX_DIGITS = 10
MAX_KEY = 10**30
MAX_REASON_LENGTH = 300
MAX_UNIT_LENGTH = 30

# `tolerance: 0` cannot be met by a key such as 9/7 where only a decimal can be typed.
_ENDLESS = Precision(significant=6)

Number = int | float

_stored_tolerance = lru_cache(maxsize=256)(Fraction)  # a few values cover nearly every part


def checked_number(value: Any, calculation: Calculation) -> Number:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise DrawError(
            f"`{calculation.source}` must give a number. Pick one out of a list with `[0]`, or "
            "give the part another `kind`.",
            calculation.line,
        )
    if not abs(value) <= MAX_KEY:
        raise DrawError(
            f"`{calculation.source}` must be finite and at most {MAX_KEY:.0e} in size. Narrow "
            "the ranges, or rule such draws out under `require`.",
            calculation.line,
        )
    return value


def ranges_around(keys: list[Fraction], tolerance: Fraction) -> tuple[Interval, ...]:
    return tuple((key - tolerance, key + tolerance) for key in keys)


def write_briefly(number: Fraction) -> str:
    return f"{float(number):.15g}"


def places_to_show(tolerance: Fraction) -> int:
    """Two places beyond the one that the tolerance reaches, and at least four."""
    return max(4, 2 - math.floor(math.log10(tolerance))) if tolerance else MAX_DIGITS


def key_latex(key: Fraction, tolerance: Fraction) -> str:
    """The key's leading digits, with dots where more follow."""
    places = places_to_show(tolerance)
    digits = Fraction(math.trunc(key * 10**places), 10**places)
    if digits == key:
        return write_decimal(key)
    return ("-" if key < 0 else "") + write_decimal(abs(digits), places) + r"\ldots"


class NumericTemplate(KeyedTemplate):
    has_range = True

    def __init__(self, fields: Fields, names: Names) -> None:
        super().__init__(fields, names)
        self.precision = _load_precision(fields)
        self.whole = self.precision.decimals == 0
        self.unit = fields.string("unit", longest=MAX_UNIT_LENGTH)
        self.can_be_guessed = not fields.string("constant_because", longest=MAX_REASON_LENGTH)
        stated = fields.node("domain")
        domain = fields.as_interval(stated, "`domain`") if stated else None
        self.domain = domain or implied_domain(self.answer.source)

    @abstractmethod
    def numbers(self, computed: Any) -> list[Fraction]:
        """Each number in a computed value, exactly."""

    def in_domain(self, numbers: Iterable[Fraction]) -> bool:
        low, high = self.domain
        return all(abs(number) <= MAX_KEY and low <= float(number) <= high for number in numbers)

    def tolerance_for(self, numbers: list[Fraction]) -> Fraction:
        """The finest that any of them has."""
        return min(map(self.tolerance_of, [each for each in numbers if each] or numbers))

    def tolerance_of(self, key: Fraction) -> Fraction:
        if self.precision.tolerance == 0 and not _has_an_end(key):
            return _ENDLESS.tolerance_for(key)
        return self.precision.tolerance_for(key)

    def derive(self, scope: Scope, run: Run) -> State:
        key = self.compute(self.answer, scope, run)
        numbers = self.numbers(key)
        if self.whole and any(number.denominator != 1 for number in numbers):
            raise DrawError(
                f"`decimals: 0` asks for an integer, but the key is {key}. Ask for decimals, "
                "or use `round(...)` and say so in the question.",
                self.answer.line,
            )
        if not self.in_domain(numbers):
            raise DrawError(
                f"The key {key} lies outside the part's `domain`. Mend one or the other.",
                self.answer.line,
            )
        return {"key": key, "tolerance": str(self.tolerance_for(numbers))}

    def as_typed(self, number: Fraction) -> Fraction:
        """`number` once a student has rounded it as the part asks."""
        return Fraction(round(number)) if self.whole else Fraction(self.precision.write(number))


def _has_an_end(key: Fraction) -> bool:
    return key.denominator == 1 or Fraction(Precision(significant=MAX_DIGITS).write(key)) == key


def _load_precision(fields: Fields) -> Precision:
    decimals = fields.whole("decimals", 0, MAX_DIGITS)
    significant = fields.whole("significant", 1, MAX_DIGITS)
    tolerance = fields.number("tolerance")
    fields.exactly_one(
        ("decimals", "significant", "tolerance"),
        "State the precision with exactly one of `decimals`, `significant` and `tolerance`, "
        "such as `decimals: 2`.",
    )
    if significant is not None:
        return Precision(significant=significant)
    if tolerance is not None:
        if tolerance >= 0:
            return Precision(tolerance=tolerance)
        fields.fault(fields.line_of("tolerance"), "`tolerance` cannot be negative.")
    return Precision(decimals=decimals or 0)


class NumericPart(KeyedPart):
    template: NumericTemplate
    widened_to = Fraction(0)  # by a regrade, which holds for follow-through too

    def __init__(self, template: NumericTemplate, state: State, values: Values) -> None:
        super().__init__(template, state, values)
        self.key_numbers = template.numbers(state["key"])
        self.tolerance = _stored_tolerance(state["tolerance"])

    @property
    def key_ranges(self) -> tuple[Interval, ...]:
        return ranges_around(self.key_numbers, self.tolerance)

    def tolerance_of(self, key: Fraction) -> Fraction:
        return max(self.tolerance, self.template.tolerance_of(key))

    @property
    def wording(self) -> str:
        """What follows "Give your answer"."""
        precision = self.template.precision
        is_endless = precision.tolerance == 0 and not all(map(_has_an_end, self.key_numbers))
        return f"exactly, or {_ENDLESS.wording}" if is_endless else precision.wording

    def widened(self, tolerance: Fraction) -> "NumericPart":
        wider = copy.copy(self)
        wider.tolerance = max(tolerance, self.tolerance)
        wider.widened_to = max(tolerance, self.widened_to)
        wider.state = {**self.state, "tolerance": str(wider.tolerance)}
        return wider

    def follows_to(self, reading: Any, followed: KeyedPart) -> bool:
        if super().follows_to(reading, followed):
            return True
        assert isinstance(followed, NumericPart)
        return bool(self.widened_to) and followed.widened(self.widened_to).accepts(reading)

    def is_trivial(self, own: Scope) -> bool:
        keys, tolerance = self.key_numbers, self.tolerance
        earlier = [[exact(number) for number in np.ravel(value).tolist()] for value in own.values()]
        extremes = [0, *(edge for edge in self.template.domain if math.isfinite(edge))]
        return (
            any(all(within(key, exact(edge), tolerance) for key in keys) for edge in extremes)
            or keys in earlier
            or not any(any(numbers) for numbers in earlier)
        )
