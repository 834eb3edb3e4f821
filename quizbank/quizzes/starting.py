"""Starting an attempt, which fixes its variants and its time limit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from random import Random

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.courses.models import Dates, Membership
from quizbank.quizzes.deadlines import dates_of, deadline_of, follow_dates
from quizbank.quizzes.drawing_ahead import Taken, digest_of, give, prepare, waiting_papers
from quizbank.quizzes.models import GRACE, Attempt, Question, Quiz, ReadyPaper, Scheme
from quizbank.quizzes.papers import Plan, ToStore, plan_of
from quizbank.quizzes.pausing import note_sitting
from quizbank.quizzes.releasing import closing_has_released
from quizbank.quizzes.settling import settle
from quizbank.quizzes.sheet import blank_entry
from quizbank.site.fields import exact
from quizbank.site.refusal import Refused
from quizbank.site.sql import rows
from quizbank.site.sql.queries import by_ids
from quizbank.site.throttle import RateLimit

OVERTAKEN = (
    "The site was too busy to start your attempt before this quiz's results came out. "
    "Ask your instructor for other dates."
)

code_tries = RateLimit(per_minute=10)


@dataclass(frozen=True, slots=True)
class Request:
    """A press of Start. Whether it is in time goes by `at`, however long it then had to wait."""

    at: datetime
    code: str = ""
    browser: str = ""

    def seconds_queued(self, now: datetime) -> int:
        """The grace makes up for a shorter wait, so a hall still ends together."""
        return int((now - self.at).total_seconds()) if now - self.at > GRACE else 0


def why_not_start(quiz: Quiz, dates: Dates, attempts_made: int, now: datetime) -> str:
    if not quiz.published or not dates.has_opened(now):
        return "This quiz has not opened yet."
    if dates.has_closed(now) or quiz.course.archived_at:
        return "This quiz has closed."
    if quiz.attempts_allowed is not None and attempts_made >= quiz.attempts_allowed:
        return "You have no attempts left."
    return ""


@by_ids
def attempts_at(quiz_id: int, student_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(quiz=quiz_id, student=student_id).order_by("number")


@by_ids
def _places(course_id: int, student_id: int) -> QuerySet[Membership]:
    return Membership.objects.students().filter(course=course_id, user=student_id)


def time_factor_of(student: User, quiz: Quiz) -> Fraction:
    for place in _places(quiz.course_id, student.pk):
        return place.time_factor
    raise Refused("Only the course's students can take this quiz.")


def start(
    quiz: Quiz, student: User, now: datetime, rng: Random, asked: Request | None = None
) -> Attempt:
    """The student's running attempt at this quiz, or else a new one, or `Refused`."""
    asked = asked or Request(now)
    earlier = attempts_at(quiz.pk, student.pk)
    if running := _still_running(earlier, now):
        return running
    dates = dates_of(quiz, student.pk)
    factor, queued = time_factor_of(student, quiz), asked.seconds_queued(now)
    attempt = attempt_like(quiz, student, now, factor, dates.closes_at, queued)
    if reason := why_not_start(quiz, dates, len(earlier), asked.at):
        raise Refused(reason)
    if queued and closing_has_released(quiz, now):
        raise Refused(OVERTAKEN)
    _check_code(quiz, student, asked.code)
    attempt.quiz, attempt.number = quiz, len(earlier) + 1
    attempt.browsers = [asked.browser] if asked.browser else []
    try:
        _store_with_a_paper(attempt, quiz, rng)
    except IntegrityError:  # a second click got there first
        return attempts_at(quiz.pk, student.pk)[-1]
    if dates_of(rows.fetch(Quiz, quiz.pk) or quiz, student.pk) != dates:  # changed meanwhile
        follow_dates(quiz, now)
        attempt.refresh_from_db()
    return attempt


def _check_code(quiz: Quiz, student: User, typed: str) -> None:
    def plain(code: str) -> str:
        return "".join(code.replace("-", "").split()).casefold()

    if quiz.start_code:
        if not code_tries.allows(student.pk):
            raise Refused("That is too many tries at the start code. Wait a minute.")
        if not constant_time_compare(plain(typed), plain(quiz.start_code)):
            raise Refused("That is not the start code. Ask whoever is running the quiz.")


def running_practice(student: User, now: datetime) -> Attempt | None:
    return _still_running(list(student.attempts.self_made().filter(ended_at=None)), now)


def start_practice(
    student: User, title: str, plan: Plan, minutes: int | None, now: datetime, rng: Random
) -> Attempt:
    """The student's running practice quiz, or else a new one: they have one at a time."""
    if running := running_practice(student, now):
        return running
    attempt = Attempt(
        student=student,
        title=title,
        gate_mode=plan.gate_mode,
        scheme=Scheme.NEGATIVE if plan.gate_mode else Scheme.PARTS,
        started_at=now,
        minutes=minutes,
    )
    attempt.deadline = deadline_of(attempt, None)
    try:
        return _store(attempt, prepare(plan, attempt.scheme, rng))
    except IntegrityError:
        return student.attempts.self_made().latest("pk")


def start_preview(quiz: Quiz, instructor: User, now: datetime, rng: Random) -> Attempt:
    """The quiz as a student would get it, open or not. It replaces this person's last preview."""
    attempt = attempt_like(quiz, instructor, now, Fraction(1), None)
    attempt.preview_of = quiz
    paper = prepare(plan_of(quiz), attempt.scheme, rng)
    earlier = quiz.previews.filter(student=instructor)
    with transaction.atomic():
        ServedVariant.objects.filter(question__attempt__in=earlier).delete()
        earlier.delete()
        return _store(attempt, paper)


def _still_running(attempts: Sequence[Attempt], now: datetime) -> Attempt | None:
    for attempt in attempts:
        if attempt.ended_at is None and settle(attempt, now).is_running(now):
            return attempt
    return None


def attempt_like(
    quiz: Quiz,
    student: User,
    now: datetime,
    time_factor: Fraction,
    closes_at: datetime | None,
    seconds_queued: int = 0,
) -> Attempt:
    """What would start now, as yet with no paper."""
    attempt = Attempt(
        student=student,
        title=quiz.title,
        gate_mode=quiz.gate_mode,
        scheme=quiz.marked_by,
        started_at=now,
        minutes=quiz.minutes,
        time_factor=time_factor,
        seconds_queued=seconds_queued,
    )
    attempt.deadline = deadline_of(attempt, closes_at)
    return attempt


def _store_with_a_paper(attempt: Attempt, quiz: Quiz, rng: Random) -> Attempt:
    plan = plan_of(quiz)
    for ready in waiting_papers(quiz, digest_of(quiz, plan)):
        with suppress(Taken):
            return _store(attempt, ready, quiz.course_id)
    return _store(attempt, prepare(plan, attempt.scheme, rng), quiz.course_id)


def _store(attempt: Attempt, ready: ReadyPaper, course_id: int | None = None) -> Attempt:
    paper = [ToStore(*each) for each in ready.questions]
    questions = [
        Question(position=position, item_id=each.item_id, marks=exact(each.marks))
        for position, each in enumerate(paper)
    ]
    variants = [
        ServedVariant(
            student_id=attempt.student_id,
            version_id=each.version_id,
            record=each.record,
            served_at=attempt.started_at,
            in_quiz=True,
            course_id=course_id,
        )
        for each in paper
    ]
    attempt.out_of = sum(question.marks for question in questions)
    attempt.sheet = [blank_entry(each.parts) for each in paper]
    with transaction.atomic():
        rows.insert(attempt)
        if attempt.quiz_id:
            note_sitting(attempt.student_id)
        rows.insert_all(ServedVariant, variants)
        give(ready, attempt, [served.pk for served in variants])
        for question, served in zip(questions, variants, strict=True):
            question.attempt_id, question.variant_id = attempt.pk, served.pk
        rows.insert_all(Question, questions)
    return attempt
