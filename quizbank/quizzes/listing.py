"""Where one student stands in each quiz, from only what they are allowed to know."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, QuerySet

from quizbank.accounts.models import User
from quizbank.courses.models import Course
from quizbank.quizzes.models import Attempt, Quiz
from quizbank.quizzes.scoring import counted_attempt
from quizbank.quizzes.starting import why_not_start


@dataclass(frozen=True, slots=True)
class Standing:
    quiz: Quiz
    attempts: list[Attempt]
    opened: bool
    closed: bool
    why_not: str  # "" if a new attempt may start

    @classmethod
    def of(cls, quiz: Quiz, attempts: list[Attempt], now: datetime) -> "Standing":
        why_not = why_not_start(quiz, len(attempts), now)
        return cls(quiz, attempts, quiz.has_opened(now), quiz.has_closed(now), why_not)

    @property
    def running(self) -> Attempt | None:
        return next((attempt for attempt in self.attempts if attempt.ended_at is None), None)

    @property
    def counted(self) -> Attempt | None:
        """Naming the best attempt would give a withheld score away, so all must be released."""
        ended = [attempt for attempt in self.attempts if attempt.ended_at]
        if not all(attempt.scores_released for attempt in ended):
            return None
        return counted_attempt(ended, self.quiz.counting)


def quizzes_of(student: User) -> QuerySet[Quiz]:
    """The last to close comes first."""
    quizzes = Quiz.objects.filter(published=True, course__in=Course.objects.taken_by(student))
    return quizzes.select_related("course").order_by(F("closes_at").desc(nulls_first=True), "-pk")


def standings(student: User, quizzes: Iterable[Quiz], now: datetime) -> list[Standing]:
    """What can be worked on now comes first. Settle the student's attempts beforehand."""
    quizzes = list(quizzes)
    attempts = defaultdict(list)
    for attempt in student.attempts.filter(quiz__in=quizzes).defer("sheet").order_by("number"):
        attempts[attempt.quiz_id].append(attempt)
    rows = [Standing.of(quiz, attempts[quiz.pk], now) for quiz in quizzes]
    return sorted(rows, key=lambda row: (not row.running, bool(row.why_not), row.opened))
