"""What several exports write alike."""

from fractions import Fraction

from quizbank.courses.roster import Student
from quizbank.site.spreadsheets.table import Cell

PERSON = ["Name", "Email", "Roll number"]


def person(student: Student) -> tuple[Cell, ...]:
    return student.name, student.email, student.roll_number


def number(value: Fraction | float, places: int = 4) -> int | float:
    rounded = round(float(value), places)
    return int(rounded) if rounded.is_integer() else rounded
