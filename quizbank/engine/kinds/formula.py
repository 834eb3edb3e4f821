"""A part answered with algebra in stated symbols."""

import math
from collections.abc import Collection
from functools import lru_cache, partial
from typing import Any

import numpy as np

from grading import Formula, Unreadable, formulas_agree, read_formula
from grading.reader.names import GREEK
from quizbank.engine.compiled import Calculation, Scope, spend
from quizbank.engine.expressions import FormulaKey, Run
from quizbank.engine.faults import DrawError
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import Names, State
from quizbank.engine.kinds.keyed import KeyedPart, KeyedTemplate
from quizbank.engine.text.maths import mathml
from quizbank.engine.values import Values

MAX_SYMBOLS = 8
_STEPS_TO_READ = 500


@lru_cache(maxsize=1024)
def _read_key(source: str, symbols: tuple[str, ...]) -> Formula:
    return read_formula(source, symbols)


class _Algebra:
    """An expression whose value is a formula: drawn values go in, and the symbols stay."""

    samples = False

    def __init__(self, symbols: tuple[str, ...], source: str, names: Collection[str]) -> None:
        self._key = FormulaKey(source, symbols, names)
        self.names = self._key.names

    def evaluate(self, scope: Scope, run: Run) -> str:
        return self._key.source(scope, run)


class FormulaTemplate(KeyedTemplate):
    kind = "formula"
    label = "Formula"
    summary = "Algebra. Any equivalent form is marked right."

    def __init__(self, fields: Fields, names: Names) -> None:
        nodes = fields.items("symbols", fewest=1, most=MAX_SYMBOLS)
        self.symbols = tuple(dict.fromkeys(fields.as_name(node, "A symbol") for node in nodes))
        for symbol in self.symbols:
            if symbol in names.variables + names.parts:
                fields.fault(
                    fields.line_of("symbols"),
                    f"`{symbol}` is both a symbol and the name of a variable or part. Rename one.",
                )
        super().__init__(fields, names)
        self.ranges: dict[str, tuple[float, float]] = {}
        for key, node in fields.pairs("ranges", most=MAX_SYMBOLS):
            interval = fields.as_interval(node, f"the range of `{key.text}`")
            if key.text not in self.symbols:
                fields.fault(key.line, f"`{key.text}` is not one of this part's `symbols`.")
            elif interval and not all(map(math.isfinite, interval)):
                fields.fault(key.line, f"Both ends of the range of `{key.text}` must be finite.")
            elif interval:
                self.ranges[key.text] = interval

    def read_value(
        self, fields: Fields, key: str, names: Collection[str], later: Collection[str]
    ) -> Calculation:
        return fields.calculation(key, names, later, partial(_Algebra, self.symbols))

    def compute(self, calculation: Calculation, scope: Scope, run: Run) -> str:
        source = calculation.value(scope, run)
        spend(run, _STEPS_TO_READ, calculation.line)
        try:
            self.formula(source)
        except Unreadable as error:
            raise DrawError(
                f"The grader cannot read the formula `{source}`. {error}", calculation.line
            ) from None
        return source

    def formula(self, source: str) -> Formula:
        return _read_key(source, self.symbols)

    def value(self, state: State) -> Any:
        return state["key"]

    def open(self, state: State, values: Values, *, plain: bool) -> "FormulaPart":
        return FormulaPart(self, state, values)


class FormulaPart(KeyedPart):
    template: FormulaTemplate
    steps_to_compare = 2000

    @property
    def instruction(self) -> str:
        *others, last = (
            f"{GREEK[symbol]} (type {symbol})" if symbol in GREEK else symbol
            for symbol in self.template.symbols
        )
        symbols = f"{', '.join(others)} and {last}" if others else last
        return f"Give a formula in terms of {symbols}."

    @property
    def right_answer(self) -> str:
        return self.state["key"].replace(" ** ", "^").replace("**", "^")

    @property
    def shown_key(self) -> str:
        return mathml(self.in_solution)

    @property
    def in_solution(self) -> str:
        return self.template.formula(self.state["key"]).latex

    def parse(self, typed: str) -> Formula:
        return read_formula(typed, self.template.symbols)

    def canonical(self, reading: Formula) -> str:
        return reading.latex

    def accepts(self, reading: Formula) -> bool:
        return self.matches(reading, self.state["key"])

    def matches(self, reading: Formula, computed: str) -> bool:
        return formulas_agree(reading, self.template.formula(computed), self.template.ranges)

    def would_accept(self, computed: str) -> bool:
        return self.accepts(self.template.formula(computed))

    def is_trivial(self, own: Scope) -> bool:
        return not any(np.any(value) for value in own.values())
