"""All that follows an attempt's end: grading, release and the move in mastery.

No worker does this. Whoever reads an attempt settles it first, and a chore settles the rest.
Each step claims the attempt's revision, so of two servers that race, one does the work.
"""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.answers import log
from quizbank.answers.models import Answer
from quizbank.quizzes import recent, releasing
from quizbank.quizzes.models import Attempt, AttemptQuerySet, Question, Quiz
from quizbank.quizzes.scoring import question_score, store_scores
from quizbank.quizzes.sheet import stamp_of, typed_in
from quizbank.site.sql.queries import by_ids

MOST_AT_ONCE = 500
CHORE_SECONDS = 0.1
PAGE_SECONDS = 2.0

# Sent, with `attempt` and its ungraded `questions`, if its quiz has been repaired. A receiver may
# change them and their variants, and returns a function that stores that along with the grades.
before_grading = Signal()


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


def settle_course(course_id: int, now: datetime) -> None:
    """Call this before showing scores from several of a course's quizzes."""
    waiting = Attempt.objects.filter(quiz__course=course_id).awaiting_grades(now)
    _settle_each(list(waiting.values_list("pk", flat=True)), now, PAGE_SECONDS)


def settle_some(now: datetime | None = None) -> None:
    """The chore: a brief turn at whatever nobody has come to read."""
    now = now or timezone.now()
    for quiz in releasing.quizzes_with_releases_due(now):
        releasing.release_due(quiz, now)
    ids = _some(Attempt.objects.awaiting_grades(now)) or _some(
        Attempt.objects.filter(awaits_mastery=True, scores_released=True)
    )
    _settle_each(ids, now, CHORE_SECONDS)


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
    released = {"scores_released": scores, "solutions_released": solutions}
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


def _grade(attempt: Attempt, released: dict[str, bool], now: datetime) -> bool:
    """Mark the questions that have no score: all of them, unless a late save was accepted."""
    ended_at = attempt.ended_at or attempt.deadline or now
    questions = questions_of(attempt)
    ungraded = [question for question in questions if question.score is None]
    repairs: list[tuple[Any, Any]] = []
    if attempt.quiz and attempt.quiz.repaired:
        repairs = before_grading.send(Attempt, attempt=attempt, questions=ungraded)
    answers: list[Answer] = []
    for question in ungraded:
        entry, served = attempt.sheet[question.position], question.variant
        typed = typed_in(entry)
        marks = recent.marks_of(served, typed)
        marked = log.marked_answers(served, recent.variant_of(served), typed, ended_at, marks)
        statuses = {answer.part: answer.status for answer in marked}
        question.score = question_score(question, statuses, attempt.scheme)
        question.seconds = entry["seconds"]
        answers += marked
    if attempt.is_preview:
        answers = []
    at_once = released["scores_released"] and not attempt.awaits_mastery
    counted = _unaided(attempt, questions, answers) if at_once else []
    score = sum(question.score or 0 for question in questions)
    with transaction.atomic():
        if not attempt.claim(
            ended_at=ended_at, score=score, awaits_mastery=not at_once, **released
        ):
            return False
        store_scores(ungraded)
        for _, store_repairs in repairs:
            store_repairs()
        log.append(answers, counted=counted, now=now)
    return True


def _move_mastery(attempt: Attempt, now: datetime) -> None:
    questions = questions_of(attempt)
    variants = {question.variant_id: question.variant for question in questions}
    waiting = Answer.objects.current().filter(variant__in=variants, step=None)
    # In the paper's order, which a regrade's new rows do not keep.
    found = {(answer.variant_id, answer.part): answer for answer in waiting}
    places = (
        (pk, part.name)
        for pk, served in variants.items()
        for part in served.published.template.parts
    )
    answers = _unaided(attempt, questions, (found[place] for place in places if place in found))
    for answer in answers:
        answer.variant = variants[answer.variant_id]
    log.count_later(answers, now)


def _unaided(
    attempt: Attempt, questions: Iterable[Question], answers: Iterable[Answer]
) -> list[Answer]:
    """An answer changed after the results were seen earns its marks, but is no sign of mastery."""
    if attempt.results_seen_at is None:
        return list(answers)
    seen = stamp_of(attempt.results_seen_at)
    cells = {q.variant_id: attempt.sheet[q.position]["answers"] for q in questions}
    return [answer for answer in answers if cells[answer.variant_id][answer.part][1] <= seen]
