"""What a course's exports hold: only what templates/courses/privacy.html says instructors see.

Rows come from short queries that are read to the end. No cursor or transaction stays open while
a download trickles out, so it holds up no quiz.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from fractions import Fraction
from functools import cache

from django.db.models import Q, QuerySet

from quizbank.accounts.models import User
from quizbank.answers.models import Answer, Status
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import Topic, Version
from quizbank.courses.models import Course
from quizbank.courses.roster import Student, class_list
from quizbank.quizzes.models import Attempt, Quiz
from quizbank.quizzes.scoring import counted_attempt
from quizbank.quizzes.settling import settle, settle_quiz
from quizbank.site.batching import batched, in_batches
from quizbank.site.spreadsheets.table import Cell, Table

STUDENTS_A_QUERY = 200

_PERSON = ["Name", "Email", "Roll number"]
_ATTEMPT = "variant__question__attempt"


def gradebook(course: Course, reader: User, now: datetime) -> Table:
    """For each quiz, the attempt that counts. Those who have gone are listed if they sat one."""
    _settle(course, now)
    sat = Attempt.objects.filter(quiz__course=course).values("quiz")
    quizzes = list(course.quizzes.filter(Q(published=True) | Q(pk__in=sat)).order_by("pk"))
    headings = [*_PERSON, "Name on the roster", "Email on the roster", "Matched by", "Status"]
    for quiz in quizzes:
        headings += [f"{quiz.title}: {what}" for what in ("marks", "out of", "%", "attempt")]
    return Table("Gradebook", [*headings, "Total marks"], _gradebook_rows(course, quizzes))


def _gradebook_rows(course: Course, quizzes: Sequence[Quiz]) -> Iterator[list[Cell]]:
    joined, absent = class_list(course)
    graded = Attempt.objects.graded().filter(quiz__in=quizzes)
    for batch in batched(joined, STUDENTS_A_QUERY):
        attempts: dict[tuple[int | None, int | None], list[Attempt]] = defaultdict(list)
        theirs = graded.filter(student__in=[student.id for student in batch])
        for attempt in theirs.only("student", "quiz", "number", "score", "out_of"):
            attempts[attempt.student_id, attempt.quiz_id].append(attempt)
        for student in batch:
            counted = [counted_attempt(attempts[student.id, q.pk], q.counting) for q in quizzes]
            scores = [attempt.score or Fraction() for attempt in counted if attempt]
            if student.enrolled or scores:
                yield [
                    *_on_the_roster(student),
                    *(cell for attempt in counted for cell in _result(attempt)),
                    _number(sum(scores, Fraction())) if scores else None,
                ]
    for student in absent:
        yield [*_on_the_roster(student), *(cell for _ in quizzes for cell in _result(None)), None]


def _on_the_roster(student: Student) -> list[Cell]:
    listing = student.listing
    return [*_person(student), listing.name, listing.email, listing.matched_by, student.status]


def _result(attempt: Attempt | None) -> list[Cell]:
    if attempt is None or attempt.score is None:
        return [None] * 4
    percent = 100 * attempt.score / attempt.out_of
    return [_number(attempt.score), _number(attempt.out_of), _number(percent, 2), attempt.number]


def mastery(course: Course, reader: User, now: datetime) -> Table:
    """Each score as it stood after the student's last answer that the instructor may see."""
    _settle(course, now)
    released = Attempt.objects.filter(quiz__course=course, scores_released=True)
    for attempt in released.filter(awaits_mastery=True).select_related("quiz"):
        settle(attempt, now)
    counted = _visible(course, enrolled=True).filter(step__isnull=False)
    theirs = counted.filter(student__in=course.memberships.students().values("user"))
    offered = Q(slug__in=catalogue_for(reader).topics) | Q(pk__in=theirs.values("topic"))
    topics = list(Topic.objects.filter(offered).values_list("pk", "title"))

    def rows() -> Iterator[list[Cell]]:
        joined, _ = class_list(course)
        for student in joined:
            if student.enrolled:
                history = counted.filter(student=student.id).order_by("step")
                latest = dict(history.values_list("topic", "score"))
                scores = (latest.get(pk) for pk, _ in topics)
                shown = (None if score is None else _number(100 * score, 1) for score in scores)
                yield [*_person(student), *shown]

    return Table("Mastery", [*_PERSON, *(f"{title} (%)" for _, title in topics)], rows())


def answers(course: Course, reader: User, now: datetime) -> Table:
    _settle(course, now)
    where = ["Answered at (UTC)", "Practice or quiz", "Quiz title", "Attempt", "Question"]
    what = ["Topic", "Template", "Version", "Variant", "Part", "Try"]
    marked = ["Typed", "Read as", "Result", "Mistake"]
    return Table("Answers", [*_PERSON, *where, *what, *marked], _answer_rows(course))


def _answer_rows(course: Course) -> Iterator[tuple[Cell, ...]]:
    titles = dict(course.quizzes.values_list("pk", "title"))
    results = dict(Status.choices)
    fields = ["pk", "answered_at", f"{_ATTEMPT}__quiz", f"{_ATTEMPT}__number"]
    fields += ["variant__question__position", "variant__version", "status", "diagnosis"]
    fields += ["variant", "part", "try_number", "typed", "value"]
    visible = {
        enrolled: _visible(course, enrolled=enrolled).values_list(*fields)
        for enrolled in (True, False)
    }

    @cache
    def described(version_id: int) -> tuple[Cell, ...]:
        versions = Version.objects.values_list("topic__title", "template__slug", "number")
        return versions.get(pk=version_id)

    joined, _ = class_list(course)
    for student in joined:
        person = _person(student)
        theirs = in_batches(visible[student.enrolled].filter(student=student.id))
        for _, at, quiz, attempt, position, version, status, mistake, *answer in theirs:
            if quiz is None:
                where: tuple[Cell, ...] = ("Practice", None, None, None)
            else:
                where = ("Quiz", titles.get(quiz), attempt, position + 1)
            about = (*person, at, *where, *described(version))
            yield (*about, *answer, results[status], mistake)


def _visible(course: Course, *, enrolled: bool) -> QuerySet[Answer]:
    """Answers to this course's quizzes and, while the student is in it, their practice."""
    places = Q(variant__course=course)
    if enrolled:
        places |= Q(variant__course=None)
    return Answer.objects.current().filter(places)


def _person(student: Student) -> tuple[Cell, ...]:
    return student.name, student.email, student.listing.roll_number


def _settle(course: Course, now: datetime) -> None:
    for quiz in course.quizzes.all():
        settle_quiz(quiz, now, seconds=None)


def _number(value: Fraction | float, places: int = 4) -> int | float:
    rounded = round(float(value), places)
    return int(rounded) if rounded.is_integer() else rounded
