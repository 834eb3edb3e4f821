"""When a student may see scores and solutions. Once shown, they stay shown."""

from datetime import datetime

from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from quizbank.accounts.models import User
from quizbank.answers.models import Answer
from quizbank.quizzes.deadlines import all_closed
from quizbank.quizzes.models import GRACE, Attempt, Quiz, Release


def due(quiz: Quiz | None, now: datetime) -> tuple[bool, bool]:
    """Whether a graded attempt may now show its scores, and its solutions."""
    if quiz is None:
        return True, True
    reached = {Release.AT_END}
    when_scores, when_solutions = quiz.scores_appear, quiz.solutions_appear
    if Release.AT_CLOSE in (when_scores, when_solutions) and _is_over(quiz, now):
        reached.add(Release.AT_CLOSE)
    scores = when_scores in reached
    return scores, scores and when_solutions in reached


def _is_over(quiz: Quiz, now: datetime) -> bool:
    """After the close, a start may still be in our queue, and extra time may still be running."""
    working = quiz.attempts.filter(score=None).running(now)
    return all_closed(quiz, now - GRACE) and not working.exists()


def closing_has_released(quiz: Quiz, now: datetime) -> bool:
    """Whether results that waited for the close are out, so that nobody may start any more."""
    if quiz.solutions_appear == Release.AT_CLOSE:
        shown = quiz.attempts.filter(solutions_released=True)
    elif quiz.scores_appear == Release.AT_CLOSE:
        shown = quiz.attempts.filter(scores_released=True)
    else:
        return False
    return _is_over(quiz, now) and shown.exists()


def release_due(quiz: Quiz, now: datetime) -> None:
    """Release whatever the quiz's settings now allow."""
    scores, solutions = due(quiz, now)
    if scores:
        withheld = quiz.attempts.graded().filter(solutions_released=False)
        if not solutions:
            withheld = withheld.filter(scores_released=False)
        if withheld.exists():  # looking first spares the write lock
            withheld.update(
                scores_released=True,
                solutions_released=solutions,
                released_at=Coalesce("released_at", Value(now)),
                revision=F("revision") + 1,
            )


def release(quiz: Quiz, now: datetime, *, solutions: bool) -> None:
    """Show scores, and perhaps solutions, for every attempt that has ended or ends later."""
    released = ["scores_released", "solutions_released"] if solutions else ["scores_released"]
    Quiz.objects.filter(pk=quiz.pk).update(**dict.fromkeys(released, True))
    quiz.refresh_from_db(fields=released)
    release_due(quiz, now)


def hold(quiz: Quiz) -> None:
    """Attempts that end from now on follow the quiz's settings again, as for a resit."""
    quiz.scores_released = quiz.solutions_released = False
    quiz.save(update_fields=["scores_released", "solutions_released"])


def quizzes_with_releases_due(now: datetime) -> QuerySet[Quiz]:
    def reached(what: str) -> Q:
        setting, by_hand = f"quiz__show_{what}", f"quiz__{what}_released"
        at_close = Q((setting, Release.AT_CLOSE), quiz__closes_at__lte=now)
        return Q((setting, Release.AT_END)) | Q((by_hand, True)) | at_close

    waiting = Attempt.objects.graded().filter(
        reached("scores"),
        Q(scores_released=False) | reached("solutions"),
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
