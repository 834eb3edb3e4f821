from django.shortcuts import get_object_or_404

from quizbank.accounts.models import User
from quizbank.courses.models import Course


def taught_course(user: User, course_id: int) -> Course:
    """The course, if this person teaches it. To anyone else it does not exist."""
    return get_object_or_404(Course.objects.taught_by(user), pk=course_id)
