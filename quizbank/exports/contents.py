"""What a course's exports hold: only what templates/courses/privacy.html says instructors see.

Rows come from short queries that are read to the end. No cursor or transaction stays open while
a download trickles out, so it holds up no quiz.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import cache

from django.db.models import Q, QuerySet

from quizbank.accounts.models import User
from quizbank.answers.models import Answer, Status
from quizbank.bank.models import Version
from quizbank.courses.models import Course
from quizbank.courses.roster import class_list
from quizbank.exports.cells import PERSON, number, person
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.settling import settle, settle_course
from quizbank.schedule.syllabus import Syllabus
from quizbank.site.batching import in_batches
from quizbank.site.spreadsheets.table import Cell, Table

_ATTEMPT = "variant__question__attempt"


def mastery(course: Course, reader: User, now: datetime, section: str = "") -> Table:
    """Each score as it stood after the student's last answer that the instructor may see."""
    settle_course(course.pk, now, seconds=None)
    released = Attempt.objects.filter(quiz__course=course, scores_released=True)
    for attempt in released.filter(awaits_mastery=True).select_related("quiz"):
        settle(attempt, now)
    counted = _visible(course, enrolled=True).filter(step__isnull=False)
    theirs = counted.filter(student__in=course.memberships.students().values("user"))
    met = list(theirs.values_list("topic", "variant__course").distinct())
    answered, asked = [topic for topic, _ in met], [topic for topic, within in met if within]
    syllabus = Syllabus.of(course, reader, now.date(), answered=answered, asked=asked)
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

    return Table("Mastery", [*PERSON, "Section", *(f"{title} (%)" for _, title in topics)], rows())


def answers(course: Course, reader: User, now: datetime, section: str = "") -> Table:
    settle_course(course.pk, now, seconds=None)
    where = ["Answered at (UTC)", "Practice or quiz", "Quiz title", "Attempt", "Question"]
    what = ["Topic", "Template", "Version", "Variant", "Part", "Try"]
    marked = ["Typed", "Read as", "Result", "Mistake", "Section"]
    return Table("Answers", [*PERSON, *where, *what, *marked], _answer_rows(course, section))


def _answer_rows(course: Course, section: str) -> Iterator[tuple[Cell, ...]]:
    titles = dict(course.quizzes.values_list("pk", "title"))
    homework = {each.series: each.title for each in course.homework.all()}
    results = dict(Status.choices)
    fields = ["pk", "answered_at", f"{_ATTEMPT}__quiz", f"{_ATTEMPT}__number"]
    fields += ["variant__question__position", "variant__version", "status", "diagnosis"]
    fields += [
        "variant__series",
        "variant__place",
        "variant",
        "part",
        "try_number",
        "typed",
        "value",
    ]
    visible = {
        enrolled: _visible(course, enrolled=enrolled).values_list(*fields)
        for enrolled in (True, False)
    }

    @cache
    def described(version_id: int) -> tuple[Cell, ...]:
        versions = Version.objects.values_list("topic__title", "template__slug", "number")
        return versions.get(pk=version_id)

    joined, _ = class_list(course, section)
    for student in joined:
        who = person(student)
        theirs = in_batches(visible[student.enrolled].filter(student=student.id))
        for (
            _,
            at,
            quiz,
            attempt,
            position,
            version,
            status,
            mistake,
            series,
            place,
            *answer,
        ) in theirs:
            if series in homework:
                where: tuple[Cell, ...] = ("Homework", homework[series], None, place or None)
            elif quiz is None:
                where = ("Practice", None, None, None)
            else:
                where = ("Quiz", titles.get(quiz), attempt, position + 1)
            about = (*who, at, *where, *described(version))
            yield (*about, *answer, results[status], mistake, student.section)


def _visible(course: Course, *, enrolled: bool) -> QuerySet[Answer]:
    """Answers to this course's own work and, while the student is in it, their practice."""
    places = Q(variant__course=course)
    if enrolled:
        places |= Q(variant__course=None)
    return Answer.objects.current().filter(places)
