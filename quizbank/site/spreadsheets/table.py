import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from quizbank.site.batching import batched

Cell = str | int | float | datetime | None  # times are in UTC

ROWS_A_CHUNK = 500
LONGEST_TEXT = 32_000  # a cell in Excel holds 32,767 UTF-16 units, and an emoji takes two

_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    """`rows` is read once, as it is sent."""

    title: str
    headings: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    for_a_program: bool = False  # as CSV, which must then keep an id such as 00042 as it is

    def chunks(self) -> Iterator[list[Sequence[Cell]]]:
        return batched(self.rows, ROWS_A_CHUNK)


def printable(text: str) -> str:
    """Control characters would make an xlsx file unreadable, so each is shown as a mark."""
    text = _UNPRINTABLE.sub("\ufffd", text[:LONGEST_TEXT])
    return text.encode("utf-16-le")[: 2 * LONGEST_TEXT].decode("utf-16-le", errors="ignore")
