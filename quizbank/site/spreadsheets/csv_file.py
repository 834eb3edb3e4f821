"""A table as CSV that Excel opens without running or reinterpreting anyone's text."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache

from quizbank.site.spreadsheets.table import Cell, Spreadsheet, printable

_PLAIN_NUMBER = re.compile(r"-?(?=[0-9.]{1,15}\Z)(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_FORMULA = re.compile(r"\s*[-=+@#'＝＋－＠]|[\t\r\n]")
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
# Dates, times, fractions, percentages, money, 1e5, (3) and 007.
_CONVERTED = re.compile(
    rf"(?=.*\d)(?>(?:[-+\d\s.,/:%()$£€₹]|{_MONTH}|(?<=[\d ])(?:[ap]m?|e|t))*)"
    r"|\s*(?:true|false)\s*",
    re.IGNORECASE,
)
# Where Excel splits at semicolons, a cell can start in the middle of ours.
_FORMULA_WITHIN = re.compile(r'(?:(?<=;)|(?<=[\s\S][\t\r\n]))(?="*(?:[=@]|[-+][^\W\d]{2}))')


def csv_chunks(table: Spreadsheet) -> Iterator[bytes]:
    field = _for_a_program if table.for_a_program else _field
    yield codecs.BOM_UTF8 + _encoded([table.headings], field)
    yield from (_encoded(chunk, field) for chunk in table.chunks())


def _encoded(rows: Iterable[Sequence[Cell]], field: Callable[[Cell], object]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(map(field, row) for row in rows)
    return out.getvalue().encode()


def _field(cell: Cell) -> str | float | None:
    if isinstance(cell, str):
        return _as_text(cell)
    return cell.isoformat(" ")[:19] if isinstance(cell, datetime) else cell


def _for_a_program(cell: Cell) -> Cell:
    """Somebody may open it in Excel on the way, so a formula is still disarmed. A dash is none."""
    if not isinstance(cell, str) or cell == "-":
        return cell
    text = _FORMULA_WITHIN.sub("'", printable(cell))
    return f"'{text}" if _FORMULA.match(text) else text


@lru_cache(maxsize=1024)
def _as_text(text: str) -> str:
    """CSV has no types, so an apostrophe is the only way to keep such text as text."""
    if _PLAIN_NUMBER.fullmatch(text):
        return text
    text = _FORMULA_WITHIN.sub("'", printable(text))
    return f"'{text}" if _FORMULA.match(text) or _CONVERTED.fullmatch(text) else text
