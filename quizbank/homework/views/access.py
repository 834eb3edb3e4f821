from django.shortcuts import get_object_or_404

from quizbank.accounts.models import User
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.homework.models import Homework


def taught_homework(user: User, homework_id: int, can: Can = Can.EDIT) -> Homework:
    homework = get_object_or_404(Homework, pk=homework_id)
    homework.course = taught_course(user, homework.course_id, can)
    return homework
