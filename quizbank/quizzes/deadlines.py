"""When an attempt ends. `Attempt.deadline` is a cache of `deadline_of`, written only from here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from quizbank.courses.dates import dates_by_student, dates_for
from quizbank.courses.models import Course, Dates
from quizbank.quizzes.models import Attempt, AttemptQuerySet, Quiz, QuizDates
from quizbank.site.refusal import Refused
from quizbank.site.sql.queries import by_ids
from quizbank.site.sql.rows import holding


def deadline_of(attempt: Attempt, closes_at: datetime | None) -> datetime | None:
    """`closes_at` is the closing time that now applies to this student."""
    if attempt.stopped_at:
        return attempt.stopped_at
    started = attempt.started_at
    end = closes_at and closes_at + timedelta(seconds=attempt.seconds_queued)
    if attempt.minutes is not None:
        # Extra time moves the closing time too, so that closing never eats into it.
        extra = timedelta(seconds=round(60 * attempt.minutes * (attempt.time_factor - 1)))
        end = _earliest(end, started + timedelta(minutes=attempt.minutes))
        end = end and end + extra
    end = attempt.reopened_until or end
    return end and max(end + timedelta(minutes=attempt.extension), started)


def _earliest(*times: datetime | None) -> datetime | None:
    return min(filter(None, times), default=None)


@by_ids
def _other_dates(quiz_id: int) -> QuerySet[QuizDates]:
    return QuizDates.objects.filter(work=quiz_id)


def dates_of(quiz: Quiz, student_id: int) -> Dates:
    return dates_for(quiz, _other_dates(quiz.pk), student_id)


def last_close(quiz: Quiz) -> datetime | None:
    """From when nobody can start it."""
    closes = [other.closes_at for other in quiz.other_dates.all()]
    return quiz.closes_at and max(filter(None, [quiz.closes_at, *closes]))


def all_closed(quiz: Quiz, now: datetime) -> bool:
    return quiz.dates.has_closed(now) and Dates(None, last_close(quiz)).has_closed(now)


@dataclass(frozen=True, slots=True)
class Moved:
    attempt: Attempt
    was: datetime | None

    @property
    def is_sooner(self) -> bool:
        return _earliest(self.was, self.attempt.deadline) != self.was


class CutsShort(Exception):
    """The instructor has to be asked first."""

    def __init__(self, moved: list[Moved]) -> None:
        self.moved = moved


@contextmanager
def changing_dates(quiz: Quiz, now: datetime, *, may_cut: bool) -> Iterator[None]:
    """Change the quiz's dates in this block, and the attempts under way follow."""
    with transaction.atomic():
        yield
        sooner = [each for each in follow_dates(quiz, now) if each.is_sooner]
        if sooner and not may_cut:
            raise CutsShort(sooner)
    follow_dates(quiz, now)  # for a start that the transaction could not yet see


@transaction.atomic
def follow_dates(quiz: Quiz, now: datetime) -> list[Moved]:
    """Bring the deadlines of the attempts under way up to date. One that has ended stays so."""
    running = list(_locked(quiz.attempts.running(now)))
    dates = dates_by_student(Quiz.objects.get(pk=quiz.pk), [each.student_id for each in running])
    moved = []
    for attempt in running:
        deadline = deadline_of(attempt, dates[attempt.student_id].closes_at)
        if deadline != attempt.deadline:
            moved.append(Moved(attempt, attempt.deadline))
            # A close in the past ends it now, so that what is on its way is still in time.
            stop = {"stopped_at": now} if deadline and deadline < now else {}
            attempt.claim(deadline=now if stop else deadline, **stop)
    return moved


def follow_places(sender: Course, now: datetime, **_: Any) -> None:
    """A student who has gone stops now, and one who has changed section takes its dates."""
    running = Attempt.objects.filter(quiz__course=sender).running(now)
    stop(running.exclude(student__in=sender.memberships.students().values("user")), now)
    for quiz in Quiz.objects.filter(pk__in=running.values("quiz")).exclude(other_dates=None):
        follow_dates(quiz, now)


def extend(attempt: Attempt, minutes: int, now: datetime) -> None:
    with holding(attempt):
        if not attempt.is_running(now) or attempt.stopped_at:
            raise Refused("This attempt has ended. Reopen it instead.")
        if attempt.deadline is None:
            raise Refused("This attempt has no time limit.")
        attempt.extension += minutes
        closes_at = dates_of(attempt.quiz, attempt.student_id).closes_at if attempt.quiz else None
        attempt.claim(extension=attempt.extension, deadline=deadline_of(attempt, closes_at))


@transaction.atomic
def stop(attempts: AttemptQuerySet, now: datetime) -> int:
    """End these now, as if their time had run out. Returns how many were under way."""
    going = [each for each in _locked(attempts.running(now)) if (each.deadline or now) >= now]
    for attempt in going:
        attempt.claim(stopped_at=now, deadline=now)
    return len(going)


def grant(until: datetime) -> dict[str, Any]:
    """The fields of an attempt that is reopened until then."""
    return {"reopened_until": until, "extension": 0, "stopped_at": None, "deadline": until}


def _locked(attempts: AttemptQuerySet) -> AttemptQuerySet:
    return attempts.select_for_update(of=["self"]).defer("sheet").order_by("pk")
