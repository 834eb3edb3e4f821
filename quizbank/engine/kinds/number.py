"""A part answered with one number."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import Any

from grading import (
    NumberForm,
    Reading,
    diagnose,
    read_number,
    simple_fraction,
    within,
    write_decimal,
)
from grading.units import singular
from quizbank.engine.compiled import Calculation, Scope
from quizbank.engine.expressions import Run
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import Mark, Names, State
from quizbank.engine.kinds.numeric import (
    Number,
    NumericPart,
    NumericTemplate,
    checked_number,
    key_latex,
    places_to_show,
    write_briefly,
)
from quizbank.engine.text.maths import mathml
from quizbank.engine.values import Values


@dataclass(frozen=True)
class WrongNumber:
    """A named mistake as it turns out on one draw."""

    name: str
    value: Fraction
    feedback: str


class NumberTemplate(NumericTemplate):
    kind = "number"
    label = "Number"
    summary = "A typed number, marked within the precision that you state."
    exam_type = "NAT"

    def __init__(self, fields: Fields, names: Names) -> None:
        super().__init__(fields, names)
        self.percent = fields.flag("percent")
        self.plain = fields.flag("plain")
        if self.percent and self.unit:
            fields.fault(fields.line_of("unit"), "A percentage has no other unit. Remove `unit`.")

    def compute(self, calculation: Calculation, scope: Scope, run: Run) -> Number:
        return checked_number(calculation.value(scope, run), calculation)

    def numbers(self, computed: Number) -> list[Fraction]:
        return [self.precision.key_for(computed)]

    def value(self, state: State) -> Any:
        return round(state["key"]) if self.whole else state["key"]

    def open(self, state: State, values: Values, *, plain: bool) -> "NumberPart":
        return NumberPart(self, state, values, plain=plain)


class NumberPart(NumericPart):
    template: NumberTemplate
    steps_to_compare = 60

    def __init__(
        self, template: NumberTemplate, state: State, values: Values, *, plain: bool
    ) -> None:
        super().__init__(template, state, values)
        (self.key,) = self.key_numbers
        self.unit = "%" if template.percent else template.unit
        self.plain = plain or template.plain
        self.form = NumberForm(
            whole=template.whole,
            percent=template.percent,
            plain=self.plain,
            unit=template.unit,
        )

    @property
    def instruction(self) -> str:
        form = "as a percentage, " if self.form.percent else ""
        plain = " Type a plain decimal." if self.form.plain and not self.form.whole else ""
        return f"Give your answer {form}{self.wording}.{plain}"

    @property
    def right_answer(self) -> str:
        return self.template.precision.write(self.key)

    @property
    def plain_key(self) -> int | float:
        return int(self.key) if self.key.denominator == 1 else float(self.key)

    @property
    def shown_key(self) -> str:
        shown = key_latex(self.key, self.tolerance)
        fraction = simple_fraction(self.key)
        # 177/10 says less than 17.7 does, and nobody writes a percentage as a fraction.
        says_less = fraction == self.key and (abs(self.key) > 1 or self.key.denominator > 20)
        if fraction and not says_less and not self.form.percent:
            sign = "-" if fraction < 0 else ""
            shown = rf"{sign}\frac{{{abs(fraction.numerator)}}}{{{fraction.denominator}}} = {shown}"
        unit = singular(self.unit) if self.form.whole and self.key == 1 else self.unit
        return mathml(shown) + escape(unit if self.form.percent else f" {unit}".rstrip())

    @property
    def accepted(self) -> str:
        if not self.tolerance:
            return ""
        # Rounded inwards, so that both ends, typed as shown, are marked right.
        low, high = self.key_ranges[0]
        scale = 10 ** places_to_show(self.tolerance)
        ends = Fraction(-(-low * scale // 1), scale), Fraction(high * scale // 1, scale)
        return " to ".join(write_decimal(end) for end in ends)

    @property
    def mistakes(self) -> tuple[WrongNumber, ...]:
        """The named mistakes that can be told from the key on this draw."""
        return tuple(
            WrongNumber(
                mistake.name,
                self.template.precision.key_for(computed),
                self.values.feedback(mistake.feedback),
            )
            for mistake, computed in self.applicable_mistakes(Run())
            if not self.would_accept(computed)
        )

    def read(self, typed: str) -> str:
        return "" if self.parse(typed).is_plain else super().read(typed)

    def parse(self, typed: str) -> Reading:
        return read_number(typed, self.form)

    def canonical(self, reading: Reading) -> str:
        return write_briefly(reading.value)

    def accepts(self, reading: Reading) -> bool:
        return within(reading.value, self.key, self.tolerance)

    def matches(self, reading: Reading, computed: Number) -> bool:
        target = self.template.precision.key_for(computed)
        if self.template.whole:
            return reading.value == round(target)
        return within(reading.value, target, self.template.tolerance_of(target))

    def would_accept(self, computed: Number) -> bool:
        number, tolerance = self.template.precision.key_for(computed), self.tolerance
        return within(number, self.key, tolerance) or within(
            self.template.as_typed(number), self.key, tolerance
        )

    def diagnose(self, reading: Reading, value: str) -> Mark:
        found = diagnose(reading, self.key, self.tolerance, self.template.precision, self.form)
        if found is None:
            return super().diagnose(reading, value)
        feedback = escape(found.message)
        return Mark(self.name, "incorrect", value, found.name, feedback, found.reveals_key)

    def ways_to_describe(self, value: str) -> Iterator[str]:
        """Students have different numbers, so a shared method often shows only beside the key."""
        yield from super().ways_to_describe(value)
        try:
            number, key = float(Fraction(value)), float(self.state["key"])
        except (ValueError, OverflowError):  # cut short in the log, or vast
            return
        yield f"{abs(number - key):.3g} {'above' if number > key else 'below'} the key"
        if key and number:
            yield f"About {float(f'{number / key:.2g}'):g} times the key".replace("-", "−")

    def own_value(self, typed: str) -> int | float | None:
        number = self.parse(typed).value
        if not self.template.in_domain([number]):
            return None
        return int(number) if self.template.whole else float(number)
