"""What a course's exports hold: only what templates/courses/privacy.html says instructors see.

Rows come from short queries that are read to the end. No cursor or transaction stays open while
a download trickles out, so it holds up no quiz.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import NamedTuple

from django.db.models import Q, QuerySet

from quizbank.accounts.models import User
from quizbank.answers.models import Answer, ServedVariant, Status
from quizbank.bank.models import Version
from quizbank.courses.models import Course
from quizbank.courses.roster import class_list
from quizbank.exports.cells import PERSON, number, person
from quizbank.quizzes.in_words import Wording
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.settling import settle, settle_course
from quizbank.schedule.syllabus import Syllabus
from quizbank.site.batching import in_batches
from quizbank.site.spreadsheets.table import Cell, Spreadsheet

_ATTEMPT = "variant__question__attempt"


def mastery(course: Course, reader: User, now: datetime, section: str = "") -> Spreadsheet:
    """Each score as it stood after the student's last answer that the instructor may see."""
    settle_course(course.pk, now, seconds=None)
    released = Attempt.objects.filter(quiz__course=course, scores_released=True)
    for attempt in released.filter(awaits_mastery=True).select_related("quiz"):
        settle(attempt, now)
    counted = _visible(course, enrolled=True).filter(step__isnull=False)
    theirs = counted.filter(student__in=course.memberships.students().values("user"))
    met = list(theirs.values_list("topic", "variant__course").distinct())
    answered, asked = [topic for topic, _ in met], [topic for topic, within in met if within]
    syllabus = Syllabus.of(course, reader, course.date_at(now), answered=answered, asked=asked)
    topics = [(topic.pk, topic.title) for topic in syllabus.topics]

    def rows() -> Iterator[list[Cell]]:
        joined, _ = class_list(course, section)
        for student in joined:
            if student.enrolled:
                history = counted.filter(student=student.id).order_by("step")
                latest = dict(history.values_list("topic", "score"))
                scores = (latest.get(pk) for pk, _ in topics)
                shown = (None if score is None else number(100 * score, 1) for score in scores)
                yield [*person(student), student.section, *shown]

    return Spreadsheet(
        "Mastery", [*PERSON, "Section", *(f"{title} (%)" for _, title in topics)], rows()
    )


def answers(course: Course, reader: User, now: datetime, section: str = "") -> Spreadsheet:
    settle_course(course.pk, now, seconds=None)
    where = ["Answered at (UTC)", "Practice or quiz", "Quiz title", "Attempt", "Question"]
    what = ["Topic", "Template", "Version", "Variant", "Part", "Try"]
    marked = ["Typed", "Read as", "Result", "Mistake", "Section"]
    return Spreadsheet("Answers", [*PERSON, *where, *what, *marked], _answer_rows(course, section))


class _Logged(NamedTuple):
    """One answer, as `_FIELDS` reads it."""

    id: int
    at: datetime
    quiz: int | None
    attempt: int | None
    position: int
    series: str | None
    place: int
    version: int
    variant: int
    part: str
    try_number: int
    typed: str
    value: str
    status: str
    mistake: str


_FIELDS = [
    *(
        "pk",
        "answered_at",
        f"{_ATTEMPT}__quiz",
        f"{_ATTEMPT}__number",
        "variant__question__position",
    ),
    *("variant__series", "variant__place", "variant__version", "variant"),
    *("part", "try_number", "typed", "value", "status", "diagnosis"),
]


def _answer_rows(course: Course, section: str) -> Iterator[tuple[Cell, ...]]:
    quizzes = dict(course.quizzes.values_list("pk", "title"))
    homework = {each.series: each.title for each in course.homework.all()}
    results, wording = dict(Status.choices), Wording(course.pk)

    @cache
    def described(version_id: int) -> tuple[Cell, ...]:
        versions = Version.objects.values_list("topic__title", "template__slug", "number")
        return versions.get(pk=version_id)

    def where(row: _Logged) -> tuple[Cell, ...]:
        if row.series in homework:
            return "Homework", homework[row.series], None, row.place or None
        if row.quiz is None:
            return "Practice", None, None, None
        return "Quiz", quizzes.get(row.quiz), row.attempt, row.position + 1

    for student in class_list(course, section)[0]:
        theirs = _visible(course, enrolled=student.enrolled).filter(student=student.id)
        rows = list(map(_Logged._make, in_batches(theirs.values_list(*_FIELDS))))
        lettered = {row.variant for row in rows if row.part in wording.lettered_parts(row.version)}
        served, who = ServedVariant.objects.in_bulk(lettered), person(student)
        for row in rows:
            words = row.variant in served and wording.of(served[row.variant], row.part, row.typed)
            about = (*who, row.at, *where(row), *described(row.version), row.variant, row.part)
            marked = (
                row.try_number,
                row.typed,
                words or row.value,
                results[row.status],
                row.mistake,
            )
            yield (*about, *marked, student.section)


def _visible(course: Course, *, enrolled: bool) -> QuerySet[Answer]:
    """Answers to this course's own work and, while the student is in it, their practice."""
    places = Q(variant__course=course)
    if enrolled:
        places |= Q(variant__course=None)
    return Answer.objects.current().filter(places)
