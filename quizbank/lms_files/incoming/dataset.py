"""A calculated question's stored values. Moodle keeps no constraints, so none is drawn anew."""

import keyword
import re
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from xml.etree.ElementTree import Element

from quizbank.engine.expressions import Expression, ExpressionError, Run
from quizbank.lms_files.incoming.findings import Unsuitable

MOST_ROWS = 500
MOST_WILDCARDS = 40

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:\.\d{0,60})?|\.\d{1,60})(?:[eE][-+]?\d{1,2})?", re.ASCII)
_USABLE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,29}(?<!_values)")
_TAKEN = re.compile(r"row|pi|inf|true|false|answer|value\d+")


def read_decimal(text: str) -> Fraction:
    """Moodle reads a comma as a decimal point."""
    written = text.strip().replace(",", ".")
    if not _NUMBER.fullmatch(written):
        raise Unsuitable(f"“{text.strip()[:40]}” stands where a number should.")
    return Fraction(Decimal(written))


@dataclass
class Dataset:
    """Without wildcards there is one empty row, so that fixed questions need no other code."""

    names: dict[str, str] = field(default_factory=dict)  # ours, by Moodle's
    rows: list[dict[str, int | float]] = field(default_factory=lambda: [{}])

    def evaluate(self, source: str) -> list[int | float | None]:
        """The value on each row, or None where it has none."""
        try:
            expression = Expression(source, self.names.values())
        except ExpressionError as error:
            raise Unsuitable(f"The formula {source[:80]} is refused: {error.message}") from None
        values = []
        for row in self.rows:
            try:
                values.append(expression.evaluate(row, Run()))
            except ExpressionError:
                values.append(None)
        return values

    def variables(self) -> dict[str, str]:
        if not self.names:
            return {}
        variables = {"row": f"integer(0, {len(self.rows) - 1})"}
        for name in self.names.values():
            variables[f"{name}_values"] = repr([row[name] for row in self.rows])
            variables[name] = f"{name}_values[row]"
        return variables


def read_dataset(question: Element) -> Dataset:
    definitions = question.findall("dataset_definitions/dataset_definition")
    if not definitions:
        return Dataset()
    if len(definitions) > MOST_WILDCARDS:
        raise Unsuitable(f"It has more than {MOST_WILDCARDS} wildcards.")
    names, columns = {}, {}
    for place, definition in enumerate(definitions, start=1):
        theirs = definition.findtext("name/text", "").strip()
        usable = _USABLE_NAME.fullmatch(theirs) and not keyword.iskeyword(theirs)
        names[theirs] = theirs if usable and not _TAKEN.fullmatch(theirs) else f"value{place}"
        items = definition.findall("dataset_items/dataset_item")
        if not 0 < len(items) <= MOST_ROWS:
            raise Unsuitable(
                f"The wildcard {{{theirs}}} needs from 1 to {MOST_ROWS} stored values."
            )
        columns[names[theirs]] = {
            read_decimal(item.findtext("number", "")): read_decimal(item.findtext("value", ""))
            for item in items
        }
    # Values belong together by their number, whatever their order in the file.
    numbers = sorted(set.intersection(*(set(column) for column in columns.values())))
    if not numbers:
        raise Unsuitable("No stored row has a value for every wildcard.")
    rows = [{name: _plain(column[at]) for name, column in columns.items()} for at in numbers]
    return Dataset(names, rows)


def _plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)
