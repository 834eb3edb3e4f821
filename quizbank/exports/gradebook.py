"""The gradebook as a spreadsheet, with the figures of its page."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from fractions import Fraction

from quizbank.accounts.models import User
from quizbank.courses.models import Course
from quizbank.courses.roster import Student, class_list
from quizbank.exports.cells import PERSON, number, person
from quizbank.gradebook.scores import Score
from quizbank.gradebook.totals import Column, Gradebook
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.settling import settle_course
from quizbank.site.spreadsheets.table import Cell, Spreadsheet


def gradebook(course: Course, reader: User, now: datetime, section: str = "") -> Spreadsheet:
    """Those who have gone are listed if they have a score."""
    settle_course(course.pk, now, seconds=None)
    book = Gradebook(course, now)
    headings = [
        *PERSON,
        "Section",
        "Name on the roster",
        "Email on the roster",
        "Matched by",
        "Status",
    ]
    for column, title in zip(
        book.columns, distinct([c.assignment.title for c in book.columns]), strict=True
    ):
        last = "attempt" if isinstance(column.assignment, Quiz) else "late"
        headings += [f"{title}: {what}" for what in ("marks", "out of", "%", last)]
    headings += ["Total marks", *(f"{group.name} group %" for group in book.groups), "Total %"]
    return Spreadsheet(
        "Gradebook", headings, _rows(book, *class_list(course, section), len(headings))
    )


def distinct(titles: Sequence[str]) -> list[str]:
    """A program that finds a column by its heading would read the first of two twice."""
    found: dict[str, None] = {}
    for title in titles:
        names = (f"{title} #{n}" if n > 1 else title for n in range(1, len(titles) + 2))
        found[next(name for name in names if name not in found)] = None
    return list(found)


def _rows(
    book: Gradebook, joined: Sequence[Student], absent: Sequence[Student], width: int
) -> Iterator[list[Cell]]:
    everyones = book.scores([student.id for student in joined if student.id])
    for student in joined:
        scores = everyones[student.id or 0]
        earned = [score.marks for score in scores if score.marks is not None]
        if student.enrolled or earned:
            total = book.total(scores)
            yield [
                *_on_the_roster(student),
                *(
                    cell
                    for pair in zip(book.columns, scores, strict=True)
                    for cell in _result(*pair)
                ),
                number(sum(earned, Fraction())) if earned else None,
                *(
                    None if each is None else number(each)
                    for each in (*total.by_group, total.percent)
                ),
            ]
    for student in absent:
        listed = _on_the_roster(student)
        yield [*listed, *[None] * (width - len(listed))]


def _on_the_roster(student: Student) -> list[Cell]:
    line = student.listing
    return [*person(student), line.section, line.name, line.email, line.matched_by, student.status]


def _result(column: Column, score: Score) -> list[Cell]:
    """Missed homework is 0. A quiz that was not sat stays empty, though it too counts as 0."""
    if score.marks is None and (isinstance(column.assignment, Quiz) or not score.is_missed):
        return [None] * 4
    last = score.attempt or ("Late" if score.late else None)
    return [number(score.marks or 0), number(score.out_of), number(100 * score.share, 2), last]
