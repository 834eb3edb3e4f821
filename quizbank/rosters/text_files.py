"""Splitting a CSV file, or pasted text, into lines of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise

from quizbank.rosters.addresses import has_named_address, is_one_address, tidy
from quizbank.rosters.headings import find_headings, known_headings
from quizbank.rosters.roster import MOST_ROWS, TOO_LONG, FileLine, RosterError

SEPARATORS = "\t;,|"  # of two that fit equally, the one less likely to be part of a name
LINES_SAMPLED = 60
MOST_LINES = 20 * MOST_ROWS  # empty ones included
MOST_CELLS = 1_000_000

_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)


def lines_of_text(text: str) -> list[FileLine]:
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


def within_limit(lines: Iterable[FileLine]) -> list[FileLine]:
    kept = list(islice((line for line in lines if any(line.cells)), MOST_ROWS + LINES_SAMPLED + 1))
    if len(kept) > MOST_ROWS + LINES_SAMPLED:  # a title and headings do not count
        raise RosterError(TOO_LONG)
    return kept


def _table_lines(source: list[str], separator: str) -> Iterator[FileLine]:
    number = 1
    try:
        for cells in csv.reader(source, delimiter=separator, skipinitialspace=True):
            if len(cells) > 2 * MOST_ROWS:
                raise RosterError(f"Row {number} has more than {2 * MOST_ROWS:,} cells.")
            if any(cells):
                if any(_swallows_rows(cell, separator) for cell in cells if "\n" in cell):
                    raise csv.Error
                yield FileLine(number, [cell and tidy(cell) for cell in cells])
            number += 1
    except csv.Error:
        raise RosterError(
            f"Row {number} opens a quotation mark that it does not close, or has a very long "
            "cell. Mend that row."
        ) from None


def _swallows_rows(cell: str, separator: str) -> bool:
    """An unclosed quotation mark would silently make the rows after it part of one cell."""
    rows = (line.split(separator) for line in cell.split("\n") if separator in line)
    return any(is_one_address(piece.strip()) for row in rows for piece in row)


def _list_lines(source: list[str]) -> Iterator[FileLine]:
    """A mail client's list, where commas belong to names too, and a line may break in a name."""
    carried = ""
    for number, (text, following) in enumerate(pairwise(map(tidy, [*source, ""])), 1):
        if len(text) > 100 * MOST_ROWS:
            raise RosterError(TOO_LONG)
        text, carried = f"{carried} {text}".strip(), ""
        listed, bracket, rest = text.rpartition(">")
        if "@" not in rest and "<" in following and (bracket or following.startswith("<")):
            text, carried = listed + bracket, rest
        yield FileLine(number, [text])


def _sample(source: list[str], separator: str) -> list[FileLine]:
    lines: list[FileLine] = []
    start = source[: 20 * LINES_SAMPLED]
    filled = (line for line in _table_lines(start, separator) if any(line.cells))
    with suppress(RosterError):  # the lines before a fault still tell the separators apart
        lines.extend(islice(filled, LINES_SAMPLED))
    return lines


def _fit(lines: list[FileLine]) -> tuple[int, int]:
    """The right separator leaves addresses and headings in cells of their own."""
    addresses = sum(is_one_address(cell) for line in lines for cell in line.cells)
    headings = max((known_headings(line) for line in lines), default=0)
    return addresses + headings, sum(len(line.filled) > 1 for line in lines)


def _is_table(sample: list[FileLine]) -> bool:
    headings = find_headings(sample)
    return headings is not None and len(headings.filled) > 1
