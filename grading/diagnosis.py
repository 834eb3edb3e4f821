"""General reasons for a wrong number, which need no authoring.

A message says what happened and gives no order, since the student may have no try left.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from grading.numbers import ANY_NUMBER, NumberForm, Reading, written_step
from grading.precision import Precision, within

DIAGNOSES: Mapping[str, str] = {
    "wrong-sign": "Wrong sign",
    "percent-for-fraction": "Percentage and fraction mixed up",
    "complement": "Gave the complement",
    "too-few-decimals": "Too few decimals",
    "just-outside": "Just outside the range",
}
_NEAR = 3  # tolerances from the key


@dataclass(frozen=True, slots=True)
class Diagnosis:
    name: str
    message: str  # plain text
    reveals_key: bool  # the message and the student's own answer are enough to work out the key


def diagnose(
    reading: Reading,
    key: Fraction,
    tolerance: Fraction,
    precision: Precision,
    form: NumberForm = ANY_NUMBER,
) -> Diagnosis | None:
    """The likeliest general cause of a wrong number. None if it is right, or nothing fits."""
    value = reading.value
    if within(value, key, tolerance):
        return None
    # Near 0 or a half, a small miss looks like a wrong sign or a complement by chance.
    is_near = within(value, key, _NEAR * tolerance)
    if not is_near and (slip := _slip(value, key, tolerance, form)):
        return slip
    step = written_step(reading)
    is_guess = value in (-1, 0, 1)  # every probability rounds to one of these
    if step and 0 < tolerance < step and not is_guess and within(value, key, step / 2):
        message = f"That may be rounded too far: this part asks for an answer {precision.wording}."
        return Diagnosis("too-few-decimals", message, reveals_key=False)
    if is_near and value:
        message = (
            "That is close, but outside the accepted range. "
            "Rounding before the last step may be the cause."
        )
        return Diagnosis("just-outside", message, reveals_key=False)
    return None


def _slip(
    value: Fraction, key: Fraction, tolerance: Fraction, form: NumberForm
) -> Diagnosis | None:
    if value * key < 0 and within(-value, key, tolerance):
        return Diagnosis(
            "wrong-sign", "The size is right, but the sign is wrong.", reveals_key=True
        )
    if form.whole and not form.percent:
        return None
    whole = 100 if form.percent else 1
    if not 0 <= key <= whole:
        return None
    if message := _percent_slip(value, key, tolerance, form):
        return Diagnosis("percent-for-fraction", message, reveals_key=True)
    if 0 <= value <= whole and within(whole - value, key, tolerance):
        total = "100%" if form.percent else "1"
        message = f"That is the complement: {total} minus the value that was asked for."
        return Diagnosis("complement", message, reveals_key=True)
    return None


def _percent_slip(value: Fraction, key: Fraction, tolerance: Fraction, form: NumberForm) -> str:
    if key <= tolerance:  # a hundredth of almost anything would pass
        return ""
    if within(value * 100, key, tolerance):
        if form.percent:
            return "That is the fraction, but this part asks for a percentage: 100 times as much."
        return "That is 100 times too small. A % sign divides by 100."
    if not form.percent and value > 1 and within(value / 100, key, tolerance):
        return "That is 100 times too large. It looks like a percentage, which was not asked for."
    return ""
