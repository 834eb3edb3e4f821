"""What reading a roster gives, how it can fail, and its limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS = 10_000

TOO_LARGE = f"A roster may be at most {MOST_MEGABYTES} MB. Keep only the columns that you need."
TOO_LONG = f"A roster may have at most {MOST_ROWS:,} rows. Split it, and import each piece."


class RosterError(Exception):
    """The roster as a whole cannot be used. The message says why, and what to do."""


class Ambiguous(RosterError):
    """Reading can go on once `option`, a sheet or a column, is set to one of `choices`."""

    def __init__(self, message: str, option: str, choices: dict[str, str]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices  # each value, with its label


@dataclass(frozen=True, slots=True)
class Choices:
    """What the instructor chose. A column is a heading or a number; empty leaves it to us."""

    sheet: str = ""
    column: str = ""  # of the addresses
    name_column: str = ""
    roll_column: str = ""
    section_column: str = ""


NO_COLUMN = "none"


class RowState(StrEnum):
    FAULT = "Cannot be used"
    SKIPPED = "Not a student"
    REPEAT = "Repeated"
    ENROLLED = "In the course"
    CHANGED = "To correct"
    LISTED = "Already on the roster"
    NEW = "To invite"


# What a row says of a student, each with its word on a page.
DETAILS = {"email": "address", "name": "name", "roll_number": "roll number", "section": "section"}
STUDENTS = (RowState.NEW, RowState.LISTED, RowState.CHANGED, RowState.ENROLLED)


@dataclass(frozen=True, slots=True)
class FileLine:
    """A row of cells that is not empty, numbered as a spreadsheet or an editor numbers it."""

    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_address(self) -> bool:
        return any("@" in cell for cell in self.cells)


@dataclass(frozen=True, slots=True)
class RosterRow:
    """A student, or else the reason why a line gives none."""

    number: int
    outcome: RowState
    email: str = ""
    name: str = ""
    reason: str = ""
    text: str = ""  # the start of a line that gives no student
    roll_number: str = ""
    section: str = ""

    @classmethod
    def without_student(cls, line: FileLine, outcome: RowState, reason: str) -> "RosterRow":
        return cls(line.number, outcome, reason=reason, text=shortened(", ".join(line.filled)))

    def remarking(self, remark: str) -> "RosterRow":
        return replace(self, reason=f"{self.reason} {remark}".strip())

    def __str__(self) -> str:
        return f"Row {self.number} ({self.text or self.email}): {self.reason}"


@dataclass(frozen=True, slots=True)
class Roster:
    """Every line that is not empty has at least one row here."""

    rows: Sequence[RosterRow]
    notes: Sequence[str] = ()  # choices that the reader made
    columns: Mapping[str, str] = field(default_factory=dict)  # each one's label, by its number

    def having(self, *outcomes: RowState) -> list[RosterRow]:
        return [row for row in self.rows if row.outcome in outcomes]


def shortened(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"
