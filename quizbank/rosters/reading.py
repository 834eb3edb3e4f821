"""The one reader of rosters, for uploads, pasted text and the command. It needs no database."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from quizbank.courses.models.roster import LONGEST_ROLL_NUMBER, LONGEST_SECTION
from quizbank.decoding import text_of
from quizbank.rosters.addresses import (
    BadAddress,
    checked_address,
    is_mistyped_address,
    mailboxes,
)
from quizbank.rosters.headings import (
    Columns,
    address_column,
    choose_columns,
    chosen_column,
    column_labels,
    find_headings,
)
from quizbank.rosters.names import NameGuess
from quizbank.rosters.repeats import with_repeats_marked, with_shared_numbers_marked
from quizbank.rosters.roster import (
    MOST_BYTES,
    MOST_ROWS,
    TOO_LARGE,
    TOO_LONG,
    Ambiguous,
    Choices,
    FileLine,
    Roster,
    RosterError,
    RosterRow,
    RowState,
    shortened,
)
from quizbank.rosters.text_files import LINES_SAMPLED, lines_of_text
from quizbank.rosters.workbooks import SAVE_AGAIN, sheets_of

LONGEST_NAME = 100
NO_HEADINGS = FileLine(0, [])
NO_ADDRESSES = "No email address was found. Add a column with each student's address."

_ZIP, _OLD_OFFICE, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"
_AS_A_QUANTITY = re.compile(r"(\d+|\d{1,3}(?:,\d{2,3})*,\d{3})(?:[.,]00?)?")  # 24,017 or 24017.0
_KEPT_AS_TEXT = re.compile(r"""['#](.+)|="(.+)["]""")  # '007, Brightspace's #007, or ="007"
_NOTHING = re.compile("n/a|null|nan|none|no groups?", re.IGNORECASE)
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_REMARK = re.compile(
    r"#(?!\S*\d)|```|(?:grand |sub)?totals?\b"
    r"|(?:count|average|mean|sum|notes?|source)(?::|$)"
    r"|(?:generated|exported|printed|downloaded|end of)\b|\d+ (?:students|rows|records)\b",
    re.IGNORECASE,
)


def read_file(data: bytes, **chosen: str) -> Roster:
    """Raises RosterError. The keywords are those of `Choices`."""
    if len(data) > MOST_BYTES:
        raise RosterError(TOO_LARGE)
    if data.startswith(_ZIP):
        return _read_workbook(sheets_of(data), Choices(**chosen))
    text = None if data.startswith((_OLD_OFFICE, _PDF)) else text_of(data)
    if text is None:
        raise RosterError(f"This kind of file cannot be read. {SAVE_AGAIN}")
    return read_text(text, **chosen)


def read_text(text: str, **chosen: str) -> Roster:
    if len(text) > MOST_BYTES:
        raise RosterError(TOO_LARGE)
    return _read(lines_of_text(text), Choices(**chosen))


def _read_workbook(sheets: dict[str, list[FileLine]], choices: Choices) -> Roster:
    """Other sheets may list staff or last year's class, so they are never merged unasked."""
    names = [name for name, lines in sheets.items() if any(line.has_address for line in lines)]
    if not names:
        raise RosterError(NO_ADDRESSES)
    chosen = choices.sheet or (names[0] if len(names) == 1 else "")
    if chosen not in names:
        listed = ", ".join(f"“{name}”" for name in names)
        message = f"The sheets with addresses are {listed}. Choose the one to import."
        raise Ambiguous(message, "sheet", {name: name for name in names})
    roster = _read(sheets[chosen], choices)
    if len(sheets) == 1:
        return roster
    return replace(roster, notes=[f"Only the sheet “{chosen}” is read.", *roster.notes])


def _read(lines: Sequence[FileLine], choices: Choices) -> Roster:
    if not any(line.has_address for line in lines):
        raise RosterError(NO_ADDRESSES)
    notes: Sequence[str] = ()
    if headings := find_headings(lines):
        body = [line for line in lines if line.number > headings.number]
        columns = choose_columns(headings, body, choices)
        notes = columns.notes
        found = _rows_under(headings, columns, lines)
    else:
        headings, body = NO_HEADINGS, list(lines)
        found = _rows_without_headings(lines, choices)
    rows = list(islice(found, MOST_ROWS + LINES_SAMPLED + 1))
    if len(rows) > MOST_ROWS + LINES_SAMPLED or sum(bool(row.email) for row in rows) > MOST_ROWS:
        raise RosterError(TOO_LONG)
    rows = with_shared_numbers_marked(with_repeats_marked(rows))
    return Roster(rows, notes, column_labels(headings, body))


def _rows_under(
    headings: FileLine, columns: Columns, lines: Sequence[FileLine]
) -> Iterator[RosterRow]:
    guess = None if columns.names else NameGuess(lines, headings)
    for line in lines:
        cell = line.cell(columns.email)
        if line.filled == headings.filled:
            yield _skipped(line, "These are the headings.")
        elif line.number < headings.number:
            yield _above_headings(line, cell)
        elif columns.from_canvas and "@" not in cell and _is_canvas_own(line):
            yield _skipped(line, "Canvas adds this row itself.")
        elif not line.has_address:
            yield _without_address(line, cell)
        elif "@" not in cell:
            yield _fault(line, f"Its address is not in column {columns.email + 1}, with the rest.")
        else:
            name = guess.name_in(line) if guess else columns.name_in(line)
            for row in _students_in(line, cell, name):
                yield _with_details(row, line.cell(columns.roll_number), line.cell(columns.section))


def _with_details(row: RosterRow, number: str, section: str) -> RosterRow:
    """A spoilt roll number or section is left out, but keeps nobody from being invited."""
    if not row.email:
        return row
    number, section = _as_meant(number), _as_meant(section)
    if len(section) > LONGEST_SECTION:
        row = row.remarking(f"Its section is left out: over {LONGEST_SECTION} characters.")
    else:
        row = replace(row, section=section)
    if _ROUNDED.fullmatch(number):
        return row.remarking(f"Its roll number is left out: a spreadsheet rounded it to {number}.")
    if len(number) > LONGEST_ROLL_NUMBER:
        return row.remarking(f"Its roll number is left out: over {LONGEST_ROLL_NUMBER} characters.")
    return replace(row, roll_number=number)


def _as_meant(cell: str) -> str:
    """Without the marks that keep 007 as text, or that a spreadsheet gives a quantity."""
    cell = unicodedata.normalize("NFKC", cell)  # such as full-width digits
    if kept := _KEPT_AS_TEXT.fullmatch(cell):
        cell = kept[1] or kept[2]
    if formatted := _AS_A_QUANTITY.fullmatch(cell):
        cell = formatted[1].replace(",", "")
    return cell if any(map(str.isalnum, cell)) and not _NOTHING.fullmatch(cell) else ""


def _above_headings(line: FileLine, cell: str) -> RosterRow:
    boxes, rest = mailboxes(cell)
    labelled = line.filled[0].endswith(":")
    if boxes and not (rest or boxes[0].name or labelled):
        return _fault(line, "It is above the headings. If it is a student, move it below them.")
    return _skipped(line, "It is above the headings.")


def _is_canvas_own(line: FileLine) -> bool:
    return line.cell(0) in ("", "Points Possible", "Student, Test", "Test Student")


def _rows_without_headings(lines: Sequence[FileLine], choices: Choices) -> Iterator[RosterRow]:
    addressed = [line for line in lines if line.has_address]
    guess = NameGuess(addressed)
    only = None
    if any(_has_two_columns(line, addressed) for line in addressed):
        only = address_column(NO_HEADINGS, addressed, choices.column)[0]
    named, roll_number, section = (
        chosen_column(NO_HEADINGS, addressed, chosen)
        for chosen in (choices.name_column, choices.roll_column, choices.section_column)
    )
    for line in lines:
        cells = [c for n, c in enumerate(line.cells) if "@" in c and only in (None, n)]
        if line.number < addressed[0].number and not any(map(is_mistyped_address, line.cells)):
            yield _skipped(line, "It comes before the first address, as a title would.")
        elif not cells:
            yield _without_address(line, "")
        else:
            name = line.cell(named) if choices.name_column else guess.name_in(line)
            for row in (row for cell in cells for row in _students_in(line, cell, name)):
                yield _with_details(row, line.cell(roll_number), line.cell(section))


def _has_two_columns(line: FileLine, addressed: Sequence[FileLine]) -> bool:
    """Several addresses on a line are a list, unless a name or a column says they are one's."""
    count = sum("@" in cell for cell in line.cells)
    if count < 2:
        return False
    if count < len(line.filled):
        return True
    return (
        count == 2
        and len(addressed) > 1
        and line is addressed[0]
        and all(len(other.filled) == 2 for other in addressed)
    )


def _students_in(line: FileLine, cell: str, name: str) -> Iterator[RosterRow]:
    """`name` is from the line's other cells."""
    boxes, rest = mailboxes(cell)
    if "@" in name:
        name = ""
    if not boxes or (name and rest) or (len(boxes) == 1 and "@" in rest):
        yield _fault(line, f"“{shortened(cell)}” is not an email address.")
        return
    if name and len(boxes) > 1:
        yield _fault(line, "It has more than one address for one name. Keep one.")
        return
    if len(boxes) == 1 and not boxes[0].name and not rest.islower():
        name, rest = name or rest, ""
    for box in boxes:
        if box.stray:
            yield _fault(line, f"“{shortened(box.stray)}” has no email address.")
        try:
            # `asha rao@example.org` could be a name and an address, or one mistyped address.
            if box.name and not box.bracketed and (name or re.fullmatch(r"[a-z\d._]+", box.name)):
                raise BadAddress("Its address has a space in it. Mend it, or write Name <address>.")
            if re.search("[@<]", box.name):
                raise BadAddress(f"“{shortened(box.name)} {shortened(box.address)}” is mistyped.")
            if len(name or box.name) > LONGEST_NAME:
                raise BadAddress(f"Its name is longer than {LONGEST_NAME} characters.")
            yield RosterRow(line.number, RowState.NEW, checked_address(box), name or box.name)
        except BadAddress as error:
            yield _fault(line, str(error))
    if rest:
        yield _fault(line, f"“{shortened(rest)}” has no email address.")


def _without_address(line: FileLine, cell: str) -> RosterRow:
    if _REMARK.match(line.filled[0]) or not any(map(str.isalnum, "".join(line.cells))):
        return _skipped(line, "It is a total, a remark or a rule.")
    if cell:
        return _fault(line, f"“{shortened(cell)}” is not an email address.")
    return _fault(line, "It has no email address.")


def _skipped(line: FileLine, reason: str) -> RosterRow:
    return RosterRow.without_student(line, RowState.SKIPPED, reason)


def _fault(line: FileLine, reason: str) -> RosterRow:
    return RosterRow.without_student(line, RowState.FAULT, reason)
