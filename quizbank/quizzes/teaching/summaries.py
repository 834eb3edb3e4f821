"""A course's quizzes at a glance."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Q, QuerySet

from quizbank.courses.models import Course
from quizbank.quizzes.deadlines import all_closed
from quizbank.quizzes.models import Attempt, LateSave, Quiz
from quizbank.quizzes.teaching.lines import Totals


@dataclass(frozen=True, slots=True)
class Summary:
    quiz: Quiz
    stage: str
    totals: Totals
    started: int  # students
    late: int  # students whose late saves wait for a decision


def stage_of(quiz: Quiz, now: datetime) -> str:
    if not quiz.published:
        return "Draft"
    if quiz.dates.has_closed(now):
        return "Closed" if all_closed(quiz, now) else "Open to some"
    return "Open" if quiz.dates.has_opened(now) else "Scheduled"


def newest_first(course: Course) -> QuerySet[Quiz]:
    return course.quizzes.order_by("-created_at", "-pk").prefetch_related("items", "other_dates")


def summarise(quizzes: Iterable[Quiz], now: datetime) -> list[Summary]:
    quizzes = list(quizzes)
    started = _students_by_quiz(Q(quiz__in=quizzes))
    waiting = LateSave.objects.undecided().values("attempt")
    late = _students_by_quiz(Q(quiz__in=quizzes, pk__in=waiting))
    return [
        Summary(
            quiz,
            stage_of(quiz, now),
            Totals.of(list(quiz.items.all())),
            started.get(quiz.pk, 0),
            late.get(quiz.pk, 0),
        )
        for quiz in quizzes
    ]


def _students_by_quiz(attempts: Q) -> dict[int, int]:
    counted = Attempt.objects.filter(attempts).values_list("quiz")
    return dict(counted.annotate(Count("student", distinct=True)))
