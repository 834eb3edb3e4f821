"""A part answered with a vector or a small matrix."""

import math
from collections.abc import Callable
from fractions import Fraction
from html import escape
from typing import Any

import numpy as np

from grading import (
    NumberForm,
    Unreadable,
    VectorReading,
    exact,
    read_vector,
    vectors_agree,
    within,
    write_decimal,
)
from grading.labels import plain_label
from quizbank.engine.compiled import Calculation, Scope
from quizbank.engine.expressions import Run
from quizbank.engine.faults import DrawError
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import Interval, Names, State
from quizbank.engine.kinds.numeric import (
    Number,
    NumericPart,
    NumericTemplate,
    checked_number,
    key_latex,
    ranges_around,
    write_briefly,
)
from quizbank.engine.text.maths import mathml
from quizbank.engine.values import Values

MAX_ENTRIES = 16

StoredRows = list[list[Number]]  # a vector is one row
Rows = tuple[tuple[Fraction, ...], ...]


def _at_unit_length(numbers: list[Fraction]) -> list[Fraction]:
    """Of the two unit vectors along `numbers`, the one whose largest entry is positive."""
    length = math.copysign(math.hypot(*numbers), max(numbers, key=abs))
    return [exact(number / length) for number in numbers] if length else numbers


def _write(rows: Rows, write: Callable[[Fraction], str]) -> str:
    lines = "; ".join(", ".join(map(write, row)) for row in rows)
    return f"({lines})" if len(rows) == 1 else f"[{lines}]"


class VectorTemplate(NumericTemplate):
    kind = "vector"
    label = "Vector"
    summary = "A vector or a matrix, in which every entry must be right."

    def __init__(self, fields: Fields, names: Names) -> None:
        super().__init__(fields, names)
        self.up_to_scale = fields.flag("up_to_scale")
        nodes = fields.items("labels", most=MAX_ENTRIES)
        self.labels = tuple(fields.as_name(node, "A label") for node in nodes)
        self.labels_line = fields.line_of("labels")
        if len(set(map(plain_label, self.labels))) < len(self.labels):
            fields.fault(self.labels_line, "Two `labels` would be typed alike. Rename one.")

    def compute(self, calculation: Calculation, scope: Scope, run: Run) -> StoredRows:
        rows = _as_list(calculation.value(scope, run))
        rows = [_as_list(row) for row in rows] if rows and _as_list(rows[0]) else [rows]
        widths = {len(row) for row in rows}
        if len(widths) != 1 or not 2 <= len(rows) * len(rows[0]) <= MAX_ENTRIES:
            raise DrawError(
                f"`{calculation.source}` must give a vector or a matrix of 2 to {MAX_ENTRIES} "
                "numbers. For one number, leave `kind` out.",
                calculation.line,
            )
        if widths == {1}:
            rows = [[row[0] for row in rows]]
        return [[checked_number(number, calculation) for number in row] for row in rows]

    def numbers(self, computed: StoredRows) -> list[Fraction]:
        return [number for row in self.exact_rows(computed) for number in row]

    def exact_rows(self, computed: StoredRows) -> Rows:
        return tuple(tuple(map(self.precision.key_for, row)) for row in computed)

    def tolerance_for(self, numbers: list[Fraction]) -> Fraction:
        if self.up_to_scale:  # directions are compared at unit length
            return self.precision.tolerance_for(max(_at_unit_length(numbers), key=abs))
        return super().tolerance_for(numbers)

    def derive(self, scope: Scope, run: Run) -> State:
        state = super().derive(scope, run)
        if self.labels and list(map(len, state["key"])) != [len(self.labels)]:
            raise DrawError(
                "`labels` must name each entry of a vector once. A matrix takes none.",
                self.labels_line,
            )
        if self.up_to_scale and not any(self.numbers(state["key"])):
            raise DrawError(
                "The key is all zeros, so it has no direction. Rule such draws out under "
                "`require`.",
                self.answer.line,
            )
        return state

    def value(self, state: State) -> Any:
        return self.as_array(self.exact_rows(state["key"]) if self.whole else state["key"])

    def as_array(self, rows: Any) -> np.ndarray:
        array = np.array(rows, dtype=float)
        if self.whole and np.all(array == np.round(array)) and np.all(np.abs(array) < 2**53):
            array = array.astype(int)
        return array[0] if len(array) == 1 else array

    def open(self, state: State, values: Values, *, plain: bool) -> "VectorPart":
        return VectorPart(self, state, values)


def _as_list(value: Any) -> list[Any]:
    value = value.tolist() if isinstance(value, np.ndarray) else value
    return list(value) if isinstance(value, list | tuple) else []


class VectorPart(NumericPart):
    template: VectorTemplate
    steps_to_compare = 600

    def __init__(self, template: VectorTemplate, state: State, values: Values) -> None:
        super().__init__(template, state, values)
        self.rows = template.exact_rows(state["key"])
        self.unit = template.unit

    @property
    def instruction(self) -> str:
        layout = (
            f"Type {len(self.rows[0])} numbers with commas between them."
            if len(self.rows) == 1
            else f"Type {len(self.rows)} rows of {len(self.rows[0])} numbers, with commas between "
            "numbers and semicolons between rows."
        )
        if not self.template.up_to_scale:
            return f"{layout} Give each {self.wording}."
        multiples = f"{layout} Any non-zero multiple is accepted"
        if self.template.whole:
            return f"{multiples}."
        return f"{multiples}, if at unit length it is right {self.template.precision.wording}."

    @property
    def right_answer(self) -> str:
        rows = self.rows
        if self.template.up_to_scale and not self.template.whole:
            entries = iter(_at_unit_length(self.key_numbers))
            rows = tuple(tuple(next(entries) for _ in row) for row in rows)
        return _write(rows, self.template.precision.write)

    @property
    def plain_key(self) -> Any:
        return self.template.as_array(self.rows).tolist()

    @property
    def shown_key(self) -> str:
        cells = [[key_latex(number, self.tolerance) for number in row] for row in self.rows]
        unit = escape(f" {self.unit}".rstrip())
        if len(cells) == 1:
            return mathml(f"({', '.join(cells[0])})") + unit
        body = r" \\ ".join(" & ".join(row) for row in cells)
        return mathml(rf"\begin{{bmatrix}} {body} \end{{bmatrix}}") + unit

    @property
    def accepted(self) -> str:
        if self.template.up_to_scale:
            return "any non-zero multiple"
        if any(self.tolerance_of(key) != self.tolerance for key in self.key_numbers):
            margins = (write_decimal(self.tolerance_of(key)) for key in self.key_numbers)
            return f"entries within {', '.join(margins)} in turn"
        return f"each entry within {write_decimal(self.tolerance)}" if self.tolerance else ""

    @property
    def key_ranges(self) -> tuple[Interval, ...]:
        if not self.template.up_to_scale:
            margins = ((key, self.tolerance_of(key)) for key in self.key_numbers)
            return tuple((key - margin, key + margin) for key, margin in margins)
        return ranges_around(_at_unit_length(self.key_numbers), self.tolerance)

    def parse(self, typed: str) -> VectorReading:
        whole = self.template.whole and not self.template.up_to_scale
        reading = read_vector(typed, NumberForm(whole=whole, unit=self.unit), self.template.labels)
        # The shape is no secret: the instruction states it.
        ones = tuple((Fraction(1),) * len(row) for row in self.rows)
        vectors_agree(reading, ones, Fraction(0))
        return reading

    def canonical(self, reading: VectorReading) -> str:
        return _write(self._shaped(reading), write_briefly)

    def _shaped(self, reading: VectorReading) -> Rows:
        """A vector typed as a column is the same vector."""
        return (sum(reading.rows, ()),) if len(self.rows) == 1 else reading.rows

    def _agree(self, reading: VectorReading, rows: Rows, tolerance: Fraction) -> bool:
        try:
            if vectors_agree(reading, rows, tolerance, up_to_scale=self.template.up_to_scale):
                return True
        except Unreadable:  # a mistake may have another shape than the key
            return False
        # `tolerance` is the finest entry's. With significant figures a larger entry has more.
        pairs = zip(sum(reading.rows, ()), sum(rows, ()), strict=True)
        return not self.template.up_to_scale and all(
            within(typed, key, max(tolerance, self.template.tolerance_of(key)))
            for typed, key in pairs
        )

    def accepts(self, reading: VectorReading) -> bool:
        return self._agree(reading, self.rows, self.tolerance)

    def matches(self, reading: VectorReading, computed: StoredRows) -> bool:
        tolerance = self.template.tolerance_for(self.template.numbers(computed))
        return self._agree(reading, self.template.exact_rows(computed), tolerance)

    def would_accept(self, computed: StoredRows) -> bool:
        rows = self.template.exact_rows(computed)
        if self.template.up_to_scale:
            return self.accepts(VectorReading(rows, ""))
        rounded = tuple(tuple(map(self.template.as_typed, row)) for row in rows)
        return any(self.accepts(VectorReading(each, "")) for each in (rows, rounded))

    def own_value(self, typed: str) -> np.ndarray | None:
        rows = self._shaped(self.parse(typed))
        return self.template.as_array(rows) if self.template.in_domain(sum(rows, ())) else None
