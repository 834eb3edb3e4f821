"""Reading and comparing an answer that is a vector or a small matrix."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from grading.labels import places_of, split_labels
from grading.limits import MAX_ENTRIES, Unreadable
from grading.numbers import (
    ANY_NUMBER,
    NumberForm,
    Reading,
    check_chain,
    is_decimal,
    read_expression,
    without_unit,
)
from grading.precision import within
from grading.reader.evaluate import evaluate
from grading.reader.names import NO_SYMBOLS
from grading.reader.normalise import normalise
from grading.reader.parser import parse
from grading.reader.sides import outside_brackets, read_sides, split_outside_brackets
from grading.reader.tree import Node
from grading.units import without_entry_units

Rows = tuple[tuple[Fraction, ...], ...]
_Entries = list[list[Reading]]

_ENVIRONMENT = re.compile(r"\\(begin|end) ?\{[pb]?matrix\}")
_LAST_ROW_BREAK = re.compile(r"; ?\]")
_TRANSPOSE = re.compile(r" ?(?:\^ ?[Tt⊤]|\^ ?\{[Tt⊤]\}|\.T|'|(?<![^)\]])T)$")
_GROUP_EDGE = re.compile(r"(?<=\])(?=\[)")
# As in MATLAB, `1 -2` is two entries, while `1 - 2` and `1-2` are one.
_SPACE_WITHIN_ENTRY = re.compile(r" (?=[*/^%]|[+-] )|(?<=[-+*/^√]) ")
_AND = re.compile(r",? and ")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_HOW = "Type a vector like (1, -2), or a matrix like [1 2; 3 4]."


@dataclass(frozen=True, slots=True)
class VectorReading:
    rows: Rows  # a vector is one row, or one column if it was typed so
    latex: str


def read_vector(
    typed: str, form: NumberForm = ANY_NUMBER, labels: Sequence[str] = ()
) -> VectorReading:
    """Read all of the typed text as a vector or matrix, or raise Unreadable.

    `labels` are the question's names for the entries, which may then be typed in any order.
    """
    text = _ENVIRONMENT.sub(lambda edge: "[" if edge[1] == "begin" else "]", normalise(typed))
    text = _LAST_ROW_BREAK.sub("]", text.replace("\\\\", ";").replace("&", ","))
    text = _AND.sub(", ", text)
    if form.unit:
        text = without_entry_units(text, form.unit)
    names, text = split_labels(text, labels)
    sides = read_sides(text, lambda side: _read_side(side, form))
    flattened = [[entry for row in side for entry in row] for side in sides]
    if len({len(side) for side in flattened}) > 1:
        raise Unreadable("The sides of your answer have different numbers of entries.")
    for steps in zip(*flattened, strict=True):
        check_chain(steps, form)
    entries = sides[-1]
    if names:
        if len(names) != len(flattened[-1]):
            raise Unreadable("Give one number for each name, with a dot for decimals.")
        entries = [[flattened[-1][place] for place in places_of(names, labels)]]
    latex = r" \\ ".join(" & ".join(entry.latex for entry in row) for row in entries)
    rows = tuple(tuple(entry.value for entry in row) for row in entries)
    return VectorReading(rows, rf"\begin{{pmatrix}} {latex} \end{{pmatrix}}")


def vectors_agree(
    reading: VectorReading,
    key_rows: Sequence[Sequence[Fraction]],
    tolerance: Fraction,
    *,
    up_to_scale: bool = False,
) -> bool:
    """Whether every entry is within the tolerance. A row and a column are the same vector.

    With `up_to_scale`, some non-zero multiple of the answer must be within the tolerance of the
    key at unit length, so that neither side's scale makes the test looser or stricter.
    """
    typed_shape, key_shape = _shape(reading.rows), _shape(key_rows)
    if typed_shape != key_shape:
        raise Unreadable(f"This part takes {key_shape}, and that is {typed_shape}. {_HOW}")
    typed = [entry for row in reading.rows for entry in row]
    key = [entry for row in key_rows for entry in row]
    if up_to_scale and any(key):
        return _same_direction(typed, key, tolerance)
    return all(within(*pair, tolerance) for pair in zip(typed, key, strict=True))


def _shape(rows: Sequence[Sequence[Fraction]]) -> str:
    height, width = len(rows), len(rows[0])
    if min(height, width) > 1:
        return f"a {height} × {width} matrix"
    return f"a vector of {height * width} numbers" if height * width > 1 else "one number"


def _same_direction(typed: list[Fraction], key: list[Fraction], tolerance: Fraction) -> bool:
    largest = max(map(abs, key))
    margin = tolerance * largest * Fraction(math.hypot(*(entry / largest for entry in key)))
    margin += largest / 10**11  # irrational entries were rounded on both sides
    pairs = list(zip(typed, key, strict=True))
    if not any(typed) or any(abs(wanted) > margin for given, wanted in pairs if not given):
        return False
    # Each entry allows an interval of scales, and the intervals must overlap.
    scales = [
        sorted([(wanted - margin) / given, (wanted + margin) / given])
        for given, wanted in pairs
        if given
    ]
    return max(low for low, _ in scales) <= min(high for _, high in scales)


def _read_side(text: str, form: NumberForm) -> _Entries:
    text = without_unit(text, form)
    if text.startswith("<") and text.endswith(">"):
        text = f"({text[1:-1]})"
    before, body, after = _split_factors(text)
    untransposed = _TRANSPOSE.sub("", body)
    cells = _cells(untransposed)
    if len({len(row) for row in cells}) > 1:
        raise Unreadable("The rows have different lengths. Give each the same number of entries.")
    if len(cells) * len(cells[0]) > MAX_ENTRIES:
        raise Unreadable(f"That has more than {MAX_ENTRIES} entries.")
    if untransposed != body:
        cells = [list(column) for column in zip(*cells, strict=True)]
    readings = [[_read_entry(cell, form) for cell in row] for row in cells]
    is_plain = all(is_decimal(entry.tree, form) for row in readings for entry in row)
    if form.plain and (before or after or not is_plain):
        raise Unreadable("This part takes plain decimals, like (0.5, -2). Work them out first.")
    return _scaled(readings, before, after) if before or after else readings


def _split_factors(text: str) -> tuple[str, str, str]:
    """The factor before the brackets, the brackets, and the factor after: `2 (1, 2) /3`."""
    if any(char in ",;" for _, char in outside_brackets(text)):
        return "", text, ""
    lists = [span for span in _groups(text) if sum(map(len, _cells(text[slice(*span)]))) > 1]
    if len(lists) != 1:
        return "", text, ""
    start, end = lists[0]
    factor_at = next((at for at in range(end, len(text)) if text[at] in "*/"), len(text))
    if _TRANSPOSE.sub("", text[end:factor_at].strip()):
        raise Unreadable(f"Something follows the brackets. {_HOW}")
    return text[:start].strip(), text[start:factor_at].strip(), text[factor_at:]


def _groups(text: str) -> list[tuple[int, int]]:
    """The spans of the outermost brackets."""
    spans, depth, start = [], 0, 0
    for at, char in enumerate(text):
        if char in _BRACKETS:
            start, depth = at if depth == 0 else start, depth + 1
        elif char in _BRACKETS.values():
            depth -= 1
            if depth == 0:
                spans.append((start, at + 1))
    return spans


def _inside(text: str) -> str | None:
    """What one pair of brackets around the whole text holds."""
    is_wrapped = _groups(text) == [(0, len(text))] and _BRACKETS[text[0]] == text[-1]
    return text[1:-1].strip() if is_wrapped else None


def _cells(text: str) -> list[list[str]]:
    if (inside := _inside(text)) is not None:
        text = inside
    rows = split_outside_brackets(text, ";")
    if len(rows) > 1:
        return [_entries(_inside(row) or row) for row in rows]
    entries = _entries(_GROUP_EDGE.sub(" ", text))
    insides = [_inside(entry) for entry in entries]
    if all(insides):
        return [_entries(inside or "") for inside in insides]
    return [entries]


def _entries(row: str) -> list[str]:
    entries = split_outside_brackets(row, ",")
    if len(entries) > 1:
        return entries
    return split_outside_brackets(_SPACE_WITHIN_ENTRY.sub("", row), " ")


def _read_entry(cell: str, form: NumberForm) -> Reading:
    if not cell:
        raise Unreadable(f"An entry is missing. {_HOW}")
    if "," in cell and not re.match(r"-?[A-Za-z.]+\(.*\)$", cell):  # Fraction(1, 2) is one entry
        raise Unreadable(f"The brackets do not make one vector or matrix. {_HOW}")
    if re.search("^0[0-9]|[0-9] (?:[0-9]{3}|-[0-9.]+$)", cell):
        raise Unreadable("Commas and spaces separate the entries. Write each number like 1000.5.")
    if re.match(r"[^\W\d_][\w{} ]*[=~:]", cell):
        raise Unreadable("Name every entry, or none of them.")
    steps = read_sides(cell, lambda side: read_expression(side, form))
    check_chain(steps, form)
    return steps[-1]


def _scaled(entries: _Entries, before: str, after: str) -> _Entries:
    before = before.removesuffix("*").strip()
    if before.endswith(("+", "-")) and len(before) > 1:
        raise Unreadable(f"Sums of vectors are not read. {_HOW}")
    before = f"{before}1" if before in ("", "+", "-") else before
    factor = read_expression(f"({before}){after}", ANY_NUMBER)
    if after and factor.tree.kind in ("+", "-"):
        raise Unreadable(f"Sums of vectors are not read. {_HOW}")
    if parse(before, NO_SYMBOLS).kind in ("+", "-"):
        raise Unreadable("Put the factor in brackets, as in (1+2)*(1, -2).")
    products = [[Node("*", (factor.tree, entry.tree)) for entry in row] for row in entries]
    return [[Reading(evaluate(product), product, False) for product in row] for row in products]
