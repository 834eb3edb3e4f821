"""The instructor's Exports tab."""

from django.http import HttpResponse
from django.shortcuts import render

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import taught_course


def exports(request: SignedInRequest, course_id: int) -> HttpResponse:
    context = {"course": taught_course(request.user, course_id), "tab": "exports"}
    return render(request, "exchange/exports.html", context)
