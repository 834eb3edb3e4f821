"""When a student may see scores and solutions. Once shown, they stay shown."""

from datetime import datetime

from django.db.models import F, Q, QuerySet

from quizbank.accounts.models import User
from quizbank.answers.models import Answer
from quizbank.quizzes.models import Attempt, Quiz, Release


def due(quiz: Quiz | None, now: datetime) -> tuple[bool, bool]:
    """Whether a graded attempt may now show its scores, and its solutions."""
    if quiz is None:
        return True, True
    reached = {Release.AT_END}
    if Release.AT_CLOSE in (quiz.show_scores, quiz.show_solutions) and _is_over(quiz, now):
        reached.add(Release.AT_CLOSE)
    scores = quiz.show_scores in reached
    return scores, scores and quiz.show_solutions in reached


def _is_over(quiz: Quiz, now: datetime) -> bool:
    """Someone with extra time may still be working after the quiz has closed."""
    return quiz.has_closed(now) and not quiz.attempts.filter(score=None).running(now).exists()


def release_due(quiz: Quiz, now: datetime) -> None:
    """Release whatever the quiz's settings now allow."""
    scores, solutions = due(quiz, now)
    if scores:
        withheld = quiz.attempts.graded().filter(solutions_released=False)
        if not solutions:
            withheld = withheld.filter(scores_released=False)
        if withheld.exists():  # looking first spares the write lock
            withheld.update(
                scores_released=True, solutions_released=solutions, revision=F("revision") + 1
            )


def release(quiz: Quiz, now: datetime, *, solutions: bool) -> None:
    """Show scores, and perhaps solutions, for every attempt that has ended or ends later."""
    quiz.show_scores = Release.AT_END
    if solutions:
        quiz.show_solutions = Release.AT_END
    quiz.save(update_fields=["show_scores", "show_solutions"])
    release_due(quiz, now)


def quizzes_with_releases_due(now: datetime) -> QuerySet[Quiz]:
    def reached(setting: str) -> Q:
        at_close = Q(**{setting: Release.AT_CLOSE}, quiz__closes_at__lte=now)
        return Q(**{setting: Release.AT_END}) | at_close

    waiting = Attempt.objects.graded().filter(
        reached("quiz__show_scores"),
        Q(scores_released=False) | reached("quiz__show_solutions"),
        solutions_released=False,
    )
    return Quiz.objects.filter(pk__in=waiting.values("quiz"))


def answers_open_to(student: User) -> QuerySet[Answer]:
    """The student's own answers, less those of attempts whose solutions are still withheld.

    Any page or download that shows a student their logged answers or mistakes starts from this.
    """
    withheld = student.attempts.filter(solutions_released=False)
    return (
        Answer.objects.current()
        .filter(student=student)
        .exclude(variant__question__attempt__in=withheld)
    )
