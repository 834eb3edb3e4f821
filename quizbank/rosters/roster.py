"""What reading a roster gives, how it can fail, and its limits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

MOST_MEGABYTES = 5
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS = 10_000
LONGEST_ROLL_NUMBER = 40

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


class Outcome(StrEnum):
    FAULT = "Cannot be used"
    SKIPPED = "Not a student"
    REPEAT = "Repeated"
    ENROLLED = "In the course"
    INVITED = "Already invited"
    NEW = "To invite"


STUDENTS = (Outcome.NEW, Outcome.INVITED, Outcome.ENROLLED)


@dataclass(frozen=True, slots=True)
class Line:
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
class Row:
    """A student, or else the reason why a line gives none."""

    number: int
    outcome: Outcome
    email: str = ""
    name: str = ""
    reason: str = ""
    text: str = ""  # the start of a line that gives no student
    roll_number: str = ""
    line: str = ""  # the address under which the course records them, if it is another

    @classmethod
    def without_student(cls, line: Line, outcome: Outcome, reason: str) -> "Row":
        return cls(line.number, outcome, reason=reason, text=shortened(", ".join(line.filled)))

    def remarking(self, remark: str) -> "Row":
        return replace(self, reason=f"{self.reason} {remark}".strip())

    def __str__(self) -> str:
        return f"Row {self.number} ({self.text or self.email}): {self.reason}"


@dataclass(frozen=True, slots=True)
class Roster:
    """Every line that is not empty has at least one row here."""

    rows: Sequence[Row]
    notes: Sequence[str] = ()  # choices that the reader made

    def having(self, *outcomes: Outcome) -> list[Row]:
        return [row for row in self.rows if row.outcome in outcomes]

    def people(self, *outcomes: Outcome) -> list[tuple[str, str]]:
        """Each (address, name)."""
        return [(row.email, row.name) for row in self.having(*outcomes)]

    @property
    def roll_numbers(self) -> list[tuple[str, str]]:
        """Each (address, number)."""
        rows = self.having(*STUDENTS)
        return [(row.line or row.email, row.roll_number) for row in rows if row.roll_number]


def shortened(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"
