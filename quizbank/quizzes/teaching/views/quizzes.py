from django.http import HttpResponse
from django.shortcuts import render

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import taught_course
from quizbank.quizzes.teaching.access import taught_quiz


def course_quizzes(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    context = {"course": course, "tab": "quizzes", "quizzes": course.quizzes.all()}
    return render(request, "quizzes/teaching/list.html", context)


def overview(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    context = {"quiz": taught_quiz(request.user, quiz_id), "tab": "overview"}
    return render(request, "quizzes/teaching/base.html", context)
