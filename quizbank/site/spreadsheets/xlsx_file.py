"""A table as an xlsx workbook, zipped as it is sent.

Workbook libraries finish the whole file before they give its first byte, which for a million
rows is longer than a proxy waits. A sheet of inline strings needs nothing held back.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import chain, islice
from typing import Any
from xml.sax.saxutils import escape

from django.template.loader import render_to_string

from quizbank.site.spreadsheets.table import ROWS_A_CHUNK, Cell, Spreadsheet, printable

ROWS_A_SHEET = 1_048_576  # Excel's limit, headings included; the rest go on further sheets
BYTES_A_SHEET = 1_800_000_000  # past 2 GiB a zip needs an extension that Excel distrusts

_PARTS = {
    "[Content_Types].xml": "content_types.xml",
    "_rels/.rels": "package_links.xml",
    "xl/workbook.xml": "workbook.xml",
    "xl/_rels/workbook.xml.rels": "workbook_links.xml",
    "xl/styles.xml": "styles.xml",
}
_DAY_ZERO, _DAY = datetime(1899, 12, 30, tzinfo=UTC), timedelta(days=1)
_LOOKS_ESCAPED = re.compile("_(?=x[0-9a-fA-F]{4}_)")


class _Outbox(io.RawIOBase):
    """Cannot seek, so zipfile writes each byte once, in order."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def take(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def xlsx_chunks(table: Spreadsheet) -> Iterator[bytes]:
    outbox = _Outbox()
    rows = iter(table.rows)
    names: list[str] = []
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        ahead = list(islice(rows, 1))
        while ahead or not names:
            names.append(f"{table.title} {len(names) + 1}" if names else table.title)
            with archive.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as sheet:
                for xml in _sheet(table.headings, chain(ahead, rows)):
                    sheet.write(xml)
                    if outbox.waiting:
                        yield outbox.take()
            ahead = list(islice(rows, 1))
        for path, template in _PARTS.items():
            archive.writestr(path, render_to_string(f"xlsx/{template}", {"names": names}))
    yield outbox.take()


def _sheet(headings: Sequence[str], rows: Iterator[Sequence[Cell]]) -> Iterator[bytes]:
    """Takes as many of the rows as fit."""
    widths = [28, 32, *(min(max(len(heading) + 3, 12), 30) for heading in headings[2:])]
    yield render_to_string("xlsx/sheet_start.xml", {"widths": widths}).encode()
    starts = [f'<c r="{_letters(column)}' for column in range(len(headings))]
    yield _row(1, starts, headings).replace(' s="1"', ' s="3"').encode()
    numbered = enumerate(islice(rows, ROWS_A_SHEET - 1), 2)
    size = 0
    while size < BYTES_A_SHEET and (chunk := list(islice(numbered, ROWS_A_CHUNK))):
        xml = "".join([_row(number, starts, row) for number, row in chunk]).encode()
        size += len(xml)
        yield xml
    yield b"</sheetData></worksheet>"


def _row(number: int, starts: Sequence[str], row: Sequence[Cell]) -> str:
    cells = [
        f'{start}{number}"{_content(cell)}</c>'
        for start, cell in zip(starts, row, strict=True)
        if cell is not None and cell != ""
    ]
    return f'<row r="{number}">{"".join(cells)}</row>'


@lru_cache(maxsize=1024)
def _content(cell: str | float | datetime) -> str:
    """The styles are those of styles.xml: 1 is text, 2 a time and 3 a heading."""
    if isinstance(cell, str):
        text = escape(
            _LOOKS_ESCAPED.sub("_x005F_", printable(cell)), {"\r": "&#13;", '"': "&quot;"}
        )
        return f' s="1" t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'
    if isinstance(cell, datetime):
        return f' s="2"><v>{(cell - _DAY_ZERO) / _DAY:.8f}</v>'
    return f"><v>{cell}</v>"


def _letters(column: int) -> str:
    """A for 0, Z for 25, AA for 26."""
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
