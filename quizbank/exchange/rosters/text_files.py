"""Splitting a CSV file, or pasted text, into lines of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from quizbank.exchange.rosters.addresses import has_named_address, is_one_address, tidy
from quizbank.exchange.rosters.headings import find_headings, known_headings
from quizbank.exchange.rosters.roster import MOST_ROWS, TOO_LONG, Line, RosterError

SEPARATORS = "\t;,|"  # of two that fit equally, the one less likely to be part of a name
LINES_SAMPLED = 60
MOST_LINES = 20 * MOST_ROWS  # empty ones included
MOST_CELLS = 1_000_000

_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)


def lines_of_text(text: str) -> list[Line]:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if text.count("\n") > MOST_LINES or text.count("@") > 5 * MOST_ROWS:
        raise RosterError(TOO_LONG)
    if max(map(text.count, SEPARATORS)) > MOST_CELLS:
        raise RosterError(f"A roster may have at most {MOST_CELLS:,} cells. Delete some columns.")
    stated = _STATED_SEPARATOR.match(text)
    source = io.StringIO(text[stated.end() - 1 :] if stated else text).readlines()
    if stated and stated[1] not in '" ':
        separator = stated[1]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(_sample(source, each)))
    sample = _sample(source, separator)
    if has_named_address(text) and not _is_table(sample):
        return within_limit(_list_lines(source))
    return within_limit(_table_lines(source, separator))


def within_limit(lines: Iterable[Line]) -> list[Line]:
    kept = list(islice((line for line in lines if any(line.cells)), MOST_ROWS + LINES_SAMPLED + 1))
    if len(kept) > MOST_ROWS + LINES_SAMPLED:  # a title and headings do not count
        raise RosterError(TOO_LONG)
    return kept


def _table_lines(source: list[str], separator: str) -> Iterator[Line]:
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(_swallows_rows(cell, separator) for cell in cells):
                raise csv.Error
            yield Line(number, [cell and tidy(cell) for cell in cells])
            number += 1
    except csv.Error:
        raise RosterError(
            f"Row {number or 1} opens a quotation mark that it does not close, or has a very "
            "long cell. Mend that row."
        ) from None


def _swallows_rows(cell: str, separator: str) -> bool:
    """An unclosed quotation mark would silently make the rows after it part of one cell."""
    pieces = (
        piece for line in cell.split("\n") if separator in line for piece in line.split(separator)
    )
    return "\n" in cell and any(is_one_address(piece.strip()) for piece in pieces)


def _list_lines(source: list[str]) -> list[Line]:
    """A mail client's list, where commas belong to names too, and a line may break anywhere."""
    lines: list[Line] = []
    for number, text in enumerate(map(tidy, source), 1):
        last = lines[-1].cells[0] if lines else ""
        ends_in_name = last and "@" not in re.split("[,;] ", last)[-1] and last[-1] not in ",;:"
        if ends_in_name and (text.startswith("<") or ">" in last):
            lines[-1] = Line(lines[-1].number, [f"{last} {text}"])
        else:
            lines.append(Line(number, [text]))
        if len(lines[-1].cells[0]) > 100 * MOST_ROWS:
            raise RosterError(TOO_LONG)
    return lines


def _sample(source: list[str], separator: str) -> list[Line]:
    lines: list[Line] = []
    filled = (line for line in _table_lines(source, separator) if any(line.cells))
    with suppress(RosterError):  # the lines before a fault still tell the separators apart
        lines.extend(islice(filled, LINES_SAMPLED))
    return lines


def _fit(lines: list[Line]) -> tuple[int, int]:
    """The right separator leaves addresses and headings in cells of their own."""
    addresses = sum(is_one_address(cell) for line in lines for cell in line.cells)
    headings = max((known_headings(line) for line in lines), default=0)
    return addresses + headings, sum(len(line.filled) > 1 for line in lines)


def _is_table(sample: list[Line]) -> bool:
    headings = find_headings(sample)
    return headings is not None and len(headings.filled) > 1
