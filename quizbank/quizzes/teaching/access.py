"""What an instructor may reach. To anyone who does not teach the course, none of it exists."""

from django.shortcuts import get_object_or_404

from quizbank.accounts.models import User
from quizbank.courses.models import Course
from quizbank.quizzes.models import Attempt, Quiz


def taught_quiz(user: User, quiz_id: int) -> Quiz:
    quizzes = Quiz.objects.filter(course__in=Course.objects.taught_by(user))
    return get_object_or_404(quizzes.select_related("course"), pk=quiz_id)


def taught_attempt(user: User, attempt_id: int) -> Attempt:
    attempts = Attempt.objects.filter(quiz__course__in=Course.objects.taught_by(user))
    return get_object_or_404(attempts.select_related("quiz__course", "student"), pk=attempt_id)
