"""One rule makes both the wording of a part and the range that it accepts."""

from dataclasses import dataclass
from fractions import Fraction

from grading.decimals import exact, leading_power, round_to, without_noise, write_decimal
from grading.reader.numerals import scaled

_COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def within(value: Fraction, key: Fraction, tolerance: Fraction) -> bool:
    """Whether the value lies in key ± tolerance, edges included."""
    # Cross-multiplied, because each Fraction operation costs more than all of this.
    a, b = value.as_integer_ratio()
    c, d = key.as_integer_ratio()
    t, u = tolerance.as_integer_ratio()
    return abs(a * d - c * b) * u <= t * b * d


@dataclass(frozen=True, slots=True)
class Precision:
    """How closely a number must be given. Exactly one field is set."""

    decimals: int | None = None
    significant: int | None = None
    tolerance: Fraction | float | None = None

    def __post_init__(self) -> None:
        if [self.decimals, self.significant, self.tolerance].count(None) != 2:
            raise ValueError("give exactly one of decimals, significant and tolerance")
        if self.decimals is not None and not 0 <= self.decimals <= 10:
            raise ValueError("decimals must be from 0 to 10")
        if self.significant is not None and not 1 <= self.significant <= 10:
            raise ValueError("significant must be from 1 to 10")
        if self._margin < 0:
            raise ValueError("tolerance cannot be negative")

    @property
    def _margin(self) -> Fraction:
        if isinstance(self.tolerance, float):
            return without_noise(self.tolerance)
        return Fraction(self.tolerance or 0)

    @property
    def wording(self) -> str:
        """What follows "Give your answer"."""
        if self.decimals == 0:
            return "as an integer"
        if self.decimals:
            return f"to {_counted(self.decimals, 'decimal place')}"
        if self.significant:
            return f"to {_counted(self.significant, 'significant figure')}"
        return f"to within {write_decimal(self._margin)}" if self.tolerance else "exactly"

    def key_for(self, value: int | float | Fraction) -> Fraction:
        """Like `exact`, but a tiny float is kept where this precision could ask for it."""
        asks_for_tiny = self.significant or 0 < self._margin < Fraction(1, 10**10)
        return without_noise(value) if asks_for_tiny and isinstance(value, float) else exact(value)

    def tolerance_for(self, key: Fraction) -> Fraction:
        """One unit in the last place that is asked for. A whole number must be exact."""
        if self.decimals:
            return scaled(1, -self.decimals)
        if self.significant and key:
            return scaled(1, leading_power(key) + 1 - self.significant)
        return self._margin

    def write(self, key: Fraction) -> str:
        """The key as a student would type it."""
        if self.decimals is not None:
            return write_decimal(key, self.decimals)
        tolerance = self.tolerance_for(key)
        if not tolerance:
            digits = write_decimal(key)
            return digits if Fraction(digits) == key else str(key)
        if self.significant:
            key = round_to(key, tolerance)
            tolerance = self.tolerance_for(key)  # 0.0996 to two figures is 0.10, not 0.100
        return write_decimal(key, max(-leading_power(tolerance), 0))


def _counted(count: int, noun: str) -> str:
    return f"{_COUNTS[count]} {noun}{'' if count == 1 else 's'}"
