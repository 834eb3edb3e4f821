"""Where one student stands in each quiz, from only what they are allowed to know."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, QuerySet

from quizbank.accounts.models import User
from quizbank.courses.dates import dates_by_work
from quizbank.courses.models import Course, Dates
from quizbank.quizzes.models import Attempt, Quiz, QuizDates
from quizbank.quizzes.scoring import counted_attempt
from quizbank.quizzes.starting import why_not_start


@dataclass(frozen=True, slots=True)
class QuizStatus:
    quiz: Quiz
    dates: Dates  # this student's
    attempts: list[Attempt]
    opened: bool
    closed: bool
    why_not: str  # "" if a new attempt may start

    @classmethod
    def of(cls, quiz: Quiz, dates: Dates, attempts: list[Attempt], now: datetime) -> "QuizStatus":
        why_not = why_not_start(quiz, dates, len(attempts), now)
        return cls(quiz, dates, attempts, dates.has_opened(now), dates.has_closed(now), why_not)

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


def statuses(student: User, quizzes: Iterable[Quiz], now: datetime) -> list[QuizStatus]:
    """What can be worked on now comes first. Settle the student's attempts beforehand."""
    quizzes = list(quizzes)
    attempts = defaultdict(list)
    for attempt in student.attempts.filter(quiz__in=quizzes).defer("sheet").order_by("number"):
        attempts[attempt.quiz_id].append(attempt)
    dates = dates_by_work(student.pk, quizzes, QuizDates.objects.all())
    rows = [QuizStatus.of(quiz, dates[quiz.pk], attempts[quiz.pk], now) for quiz in quizzes]
    return sorted(rows, key=lambda row: (not row.running, bool(row.why_not), row.opened))
