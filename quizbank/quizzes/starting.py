"""Starting an attempt, which fixes its variants and its deadline."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction
from random import Random

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.courses.models import Membership
from quizbank.quizzes import recent
from quizbank.quizzes.models import Attempt, Question, Quiz, Scheme
from quizbank.quizzes.papers import Drawn, Plan, plan_of, recent_pool
from quizbank.quizzes.scoring import weights_of
from quizbank.quizzes.settling import settle
from quizbank.quizzes.sheet import blank_entry
from quizbank.site.refusal import Refused
from quizbank.site.sql import rows
from quizbank.site.sql.queries import by_ids


def deadline_for(quiz: Quiz, time_factor: Fraction, now: datetime) -> datetime | None:
    """A student's extra time moves their closing time too, so that closing never eats into it."""
    if quiz.minutes is None:
        return quiz.closes_at
    limit = timedelta(minutes=quiz.minutes)
    extra = timedelta(seconds=round(60 * quiz.minutes * (time_factor - 1)))
    return min(now + limit, quiz.closes_at or now + limit) + extra


def why_not_start(quiz: Quiz, attempts_made: int, now: datetime) -> str:
    if not quiz.published or not quiz.has_opened(now):
        return "This quiz has not opened yet."
    if quiz.has_closed(now):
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


def start(quiz: Quiz, student: User, now: datetime, rng: Random) -> Attempt:
    """The student's running attempt at this quiz, or else a new one, or `Refused`."""
    earlier = attempts_at(quiz.pk, student.pk)
    if running := _still_running(earlier, now):
        return running
    time_factor = time_factor_of(student, quiz)
    if reason := why_not_start(quiz, len(earlier), now):
        raise Refused(reason)
    attempt = _attempt_like(quiz, student, now, deadline_for(quiz, time_factor, now))
    attempt.quiz, attempt.number = quiz, len(earlier) + 1
    try:
        return _store(attempt, plan_of(quiz, recent_pool()).draw(rng), quiz.course_id)
    except IntegrityError:  # a second click got there first
        return attempts_at(quiz.pk, student.pk)[-1]


def start_practice(
    student: User, title: str, plan: Plan, minutes: int | None, now: datetime, rng: Random
) -> Attempt:
    """The student's running practice quiz, or else a new one: they have one at a time."""
    own = Attempt.objects.self_made().filter(student=student)
    if running := _still_running(list(own.filter(ended_at=None)), now):
        return running
    attempt = Attempt(
        student=student,
        title=title,
        gate_mode=plan.gate_mode,
        scheme=Scheme.NEGATIVE if plan.gate_mode else Scheme.PARTS,
        started_at=now,
        deadline=now + timedelta(minutes=minutes) if minutes else None,
    )
    try:
        return _store(attempt, plan.draw(rng))
    except IntegrityError:
        return own.latest("pk")


def start_preview(quiz: Quiz, instructor: User, now: datetime, rng: Random) -> Attempt:
    """The quiz as a student would get it, open or not. It replaces this person's last preview."""
    deadline = now + timedelta(minutes=quiz.minutes) if quiz.minutes else None
    attempt = _attempt_like(quiz, instructor, now, deadline)
    attempt.preview_of = quiz
    paper = plan_of(quiz).draw(rng)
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


def _attempt_like(quiz: Quiz, student: User, now: datetime, deadline: datetime | None) -> Attempt:
    return Attempt(
        student=student,
        title=quiz.title,
        gate_mode=quiz.gate_mode,
        scheme=quiz.marked_by,
        started_at=now,
        deadline=deadline,
    )


def _store(attempt: Attempt, paper: Sequence[Drawn], course_id: int | None = None) -> Attempt:
    attempt.out_of = sum(drawn.marks for drawn in paper)
    attempt.sheet = [blank_entry(part.name for part in drawn.variant.parts) for drawn in paper]
    variants = [
        ServedVariant(
            student_id=attempt.student_id,
            version_id=drawn.version.version_id,
            record=drawn.variant.record(),
            served_at=attempt.started_at,
            in_quiz=True,
            course_id=course_id,
        )
        for drawn in paper
    ]
    questions = [
        Question(
            position=position,
            item_id=drawn.item_id,
            marks=drawn.marks,
            parts=weights_of(drawn.variant),
        )
        for position, drawn in enumerate(paper)
    ]
    with transaction.atomic():
        rows.insert(attempt)
        rows.insert_all(ServedVariant, variants)
        for question, served in zip(questions, variants, strict=True):
            question.attempt_id, question.variant_id = attempt.pk, served.pk
        rows.insert_all(Question, questions)
    for served, drawn in zip(variants, paper, strict=True):
        recent.remember(served, drawn.variant)
    return attempt
