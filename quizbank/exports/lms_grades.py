"""Chosen assignments' marks, in the shapes that Canvas's and Moodle's gradebooks import."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from quizbank.accounts.models import NO_ADDRESS
from quizbank.courses.models import Course
from quizbank.courses.roster import Student
from quizbank.exports.cells import number
from quizbank.exports.gradebook import distinct
from quizbank.gradebook.models import Assignment
from quizbank.gradebook.record import listed_on_record
from quizbank.gradebook.scores import Score, Scorer
from quizbank.quizzes.settling import settle_course
from quizbank.site.spreadsheets.table import Cell, Spreadsheet

CANVAS_PERSON = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
CANVAS_MAXIMA = "Points Possible"
_CANVAS_TOTAL = re.compile("(?:Current|Final|Override) (?:Score|Points|Grade)")  # it skips these
_CANVAS_ID = re.compile(r"\((\d+)\)$")  # it takes this for the id of one of its own assignments


@dataclass(frozen=True, slots=True)
class Listed:
    student: Student
    email: str
    roll_number: str
    marks: list[Cell]  # None where there is no score yet


@dataclass(frozen=True, slots=True)
class Grades:
    titles: list[str]
    out_of: list[Cell]
    listed: list[Listed]

    @classmethod
    def of(
        cls,
        course: Course,
        assignments: Sequence[Assignment],
        now: datetime,
        *,
        section: str,
        in_percent: bool,
        unconfirmed: bool,
        unreleased: bool,
    ) -> "Grades":
        """Anyone can sign up with any address, so an `unconfirmed` one is used only if asked.

        The same goes for an `unreleased` score, which the LMS would show to its student.
        """
        settle_course(course.pk, now, seconds=None)
        scorer = Scorer(course, assignments, now)
        out_of = [100.0 if in_percent else float(each) for each in scorer.out_of]
        students = {each.id or 0: each for each in listed_on_record(course, section)}
        listed = [
            Listed(
                students[pk],
                students[pk].known_email or (_claimed(students[pk]) if unconfirmed else ""),
                students[pk].roll_number if unconfirmed else students[pk].known_roll_number,
                [
                    _mark(score, most) if score.released or unreleased else None
                    for score, most in zip(scores, out_of, strict=True)
                ],
            )
            for pk, scores in scorer.scores(students).items()
        ]
        return cls([each.title for each in assignments], list(map(number, out_of)), listed)


def _claimed(student: Student) -> str:
    return "" if student.email.endswith(NO_ADDRESS) else student.email


def _mark(score: Score, out_of: float) -> Cell:
    """An attempt from before the quiz was edited is scaled to what the quiz is out of now."""
    return None if score.marks is None and not score.counts else number(score.share * out_of, 2)


def canvas(grades: Grades) -> Spreadsheet:
    """Canvas goes by the name where no id matches, so a student with no id is left out."""
    titles = [_CANVAS_TOTAL.sub(lambda found: found[0].lower(), title) for title in grades.titles]
    headings = distinct([*CANVAS_PERSON, *(_CANVAS_ID.sub(r"\1", title) for title in titles)])
    rows: list[list[Cell]] = [[CANVAS_MAXIMA, None, None, None, None, *grades.out_of]]
    for each in grades.listed:
        student = each.student
        if each.roll_number or each.email:
            name = (student.listing.name or student.name).replace(
                CANVAS_MAXIMA, CANVAS_MAXIMA.lower()
            )
            rows.append([name, None, each.roll_number, each.email, student.section, *each.marks])
    return Spreadsheet("Canvas grades", headings, rows, for_a_program=True)


def moodle(grades: Grades, *, by_roll_number: bool) -> Spreadsheet:
    """Moodle gives the marks of a row with no id to the row above, so no such row is written."""
    rows = [
        [known_as, *("-" if mark is None else mark for mark in each.marks)]
        for each in grades.listed
        if (known_as := each.roll_number if by_roll_number else each.email)
    ]
    headings = distinct(["ID number" if by_roll_number else "Email address", *grades.titles])
    return Spreadsheet("Moodle grades", headings, rows, for_a_program=True)
