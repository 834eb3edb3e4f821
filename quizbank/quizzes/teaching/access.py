"""The course's permission check, for a quiz or an attempt in it."""

from django.shortcuts import get_object_or_404

from quizbank.accounts.models import User
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.quizzes.models import Attempt, Quiz


def taught_quiz(user: User, quiz_id: int, can: Can = Can.EDIT) -> Quiz:
    quiz = get_object_or_404(Quiz, pk=quiz_id)
    quiz.course = taught_course(user, quiz.course_id, can)
    return quiz


def taught_attempt(user: User, attempt_id: int, can: Can = Can.EDIT) -> Attempt:
    attempts = Attempt.objects.exclude(quiz=None).select_related("quiz", "student")
    attempt = get_object_or_404(attempts, pk=attempt_id)
    assert attempt.quiz is not None
    attempt.quiz.course = taught_course(user, attempt.quiz.course_id, can)
    return attempt
