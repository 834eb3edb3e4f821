"""All that follows an attempt's end: grading, release and the move in mastery.

Whoever reads an attempt settles it first, and periodic work settles the rest.
Each step claims the attempt's revision, so of two servers that race, one does the work.
"""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.answers.log import LogUpdate, OvertakenError, count_later
from quizbank.answers.rows import logged_rows
from quizbank.bank.versions import published
from quizbank.quizzes import releasing
from quizbank.quizzes.models import Attempt, AttemptQuerySet, Question, Quiz
from quizbank.quizzes.scoring import ScoreUpdate, checks_of, score_all
from quizbank.site.sql.queries import by_ids

MOST_AT_ONCE = 500
TURN_SECONDS = 0.05
PAGE_SECONDS = 2.0


@by_ids
def _questions(attempt_id: int) -> QuerySet[Question]:
    return Question.objects.filter(attempt=attempt_id).select_related("variant")


@by_ids
def _unsettled(student_id: int) -> QuerySet[Attempt]:
    unsettled = Q(solutions_released=False) | Q(awaits_mastery=True) | Q(score=None)
    return Attempt.objects.filter(unsettled, student=student_id).select_related("quiz")


def questions_of(attempt: Attempt) -> list[Question]:
    return _questions(attempt.pk)


def settle(attempt: Attempt, now: datetime) -> Attempt:
    """Bring this attempt up to date, in place."""
    while not attempt.is_running(now) and not _try_to_settle(attempt, now):
        attempt.refresh_from_db()
    return attempt


def settle_student(student: User, now: datetime) -> None:
    """Call this before showing a student their attempts."""
    for attempt in _unsettled(student.pk):
        settle(attempt, now)


def settle_quiz(quiz: Quiz, now: datetime, *, seconds: float | None = PAGE_SECONDS) -> int:
    """Call this before reading a quiz's scores. Returns how many attempts are still ungraded.

    A page gives up after `seconds`, and says so. An export passes None.
    """
    waiting = quiz.attempts.awaiting_grades(now)
    ids = list(waiting.values_list("pk", flat=True))
    left = len(ids) - _settle_each(ids, now, seconds)
    releasing.release_due(quiz, now)
    return left


def settle_course(course_id: int, now: datetime, *, seconds: float | None = PAGE_SECONDS) -> int:
    """The same for all of a course's quizzes at once."""
    # Asked for one course, SQLite reads all of its attempts and not the index of the ungraded.
    waiting = Attempt.objects.awaiting_grades(now).values_list("pk", "quiz__course")
    ids = [pk for pk, course in waiting if course == course_id]
    return len(ids) - _settle_each(ids, now, seconds)


def settle_some(now: datetime | None = None) -> bool:
    """A brief turn at whatever nobody has come to read. Returns whether there may be more."""
    now = now or timezone.now()
    for quiz in releasing.quizzes_with_releases_due(now):
        releasing.release_due(quiz, now)
    ids = _some(Attempt.objects.awaiting_grades(now)) or _some(
        Attempt.objects.filter(awaits_mastery=True, scores_released=True)
    )
    _settle_each(ids, now, TURN_SECONDS)
    return bool(ids)


def _some(attempts: AttemptQuerySet) -> list[int]:
    """In a random order, so that several servers seldom take the same one."""
    return list(attempts.order_by("?").values_list("pk", flat=True)[:MOST_AT_ONCE])


def _settle_each(ids: Sequence[int], now: datetime, seconds: float | None) -> int:
    began = time.monotonic()
    for done, pk in enumerate(ids):
        if seconds is not None and time.monotonic() - began > seconds:
            return done
        for attempt in Attempt.objects.filter(pk=pk).select_related("quiz"):
            settle(attempt, now)
    return len(ids)


def _try_to_settle(attempt: Attempt, now: datetime) -> bool:
    """False if another request changed the attempt meanwhile."""
    scores, solutions = attempt.scores_released, attempt.solutions_released
    if not solutions:
        scores_due, solutions = releasing.due(attempt.quiz, now)
        scores = scores or scores_due
    released = {
        "scores_released": scores,
        "solutions_released": solutions,
        "released_at": attempt.released_at or (now if scores else None),
    }
    if attempt.score is None:
        return _grade(attempt, released, now)
    if attempt.awaits_mastery and scores:
        with transaction.atomic():
            if not attempt.claim(awaits_mastery=False, **released):
                return False
            _move_mastery(attempt, now)
    elif (scores, solutions) != (attempt.scores_released, attempt.solutions_released):
        return attempt.claim(**released)
    return True


def _grade(attempt: Attempt, released: dict[str, Any], now: datetime) -> bool:
    questions = questions_of(attempt)
    was_graded = any(question.score is not None for question in questions)  # before a late save
    logged = logged_rows([question.variant_id for question in questions]) if was_graded else {}
    scored = score_all(attempt, questions, logged)
    at_once = released["scores_released"] and not attempt.awaits_mastery
    ended_at = attempt.ended_at or attempt.deadline or now
    scores = ScoreUpdate(scored, ended_at=ended_at, awaits_mastery=not at_once, **released)
    marked = [] if attempt.is_preview else [each.marked for each in scored]
    verdicts = LogUpdate(marked, count_at=now if at_once else None)
    try:
        with transaction.atomic():
            scores.write()
            verdicts.write()
    except OvertakenError:
        return False
    return True


def _move_mastery(attempt: Attempt, now: datetime) -> None:
    """In the paper's order, which a regrade's new rows do not keep."""
    questions = questions_of(attempt)
    logged = logged_rows([question.variant_id for question in questions])
    waiting = []
    for question in questions:
        version = published(question.variant.marking_version_id)
        counted = {
            part for check in checks_of(attempt, question.position) for part in check.counted
        }
        firsts = {row.part: row for row in logged[question.variant_id] if row.try_number == 1}
        rows = (firsts.get(part.name) for part in version.template.parts if part.name in counted)
        waiting += [(row, version) for row in rows if row and row.step is None]
    count_later(waiting, now)
