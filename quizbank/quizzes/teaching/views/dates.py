"""Other dates for a section or one student, and asking before a change cuts attempts short."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.models import User
from quizbank.courses.access import on_post
from quizbank.courses.date_forms import OtherDatesForm
from quizbank.courses.roles import Can
from quizbank.quizzes.deadlines import CutsShort, changing_dates
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.quizzes.teaching.readiness import cautions_on_other_dates
from quizbank.site.http import whole_number

MOST_NAMED = 100


def other_dates(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, now = taught_quiz(request.user, quiz_id, on_post(request, Can.ASSIST)), timezone.now()
    form = OtherDatesForm(request, quiz.course, quiz, now)
    if form.is_valid():
        return _change(request, quiz, form.save, "Their dates are saved.")
    cautions = list(cautions_on_other_dates(quiz, now))
    context = {"quiz": quiz, "tab": "dates", "form": form, "cautions": cautions}
    return render(request, "quizzes/teaching/dates.html", context)


@require_POST
def remove(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, Can.ASSIST)
    chosen = quiz.other_dates.filter(pk=whole_number(request.POST.get("other")))
    return _change(request, quiz, chosen.delete, "Those dates are removed.")


def _change(
    request: SignedInRequest, quiz: Quiz, change: Callable[[], object], news: str
) -> HttpResponse:
    try:
        with changing_dates(quiz, timezone.now(), may_cut=may_cut(request)):
            change()
    except CutsShort as cut:
        return ask_before_cutting(request, quiz.pk, cut, "dates")
    messages.success(request, news)
    return redirect("teaching:dates", quiz.pk)


def may_cut(request: SignedInRequest) -> bool:
    return "cut_short" in request.POST


def ask_before_cutting(
    request: SignedInRequest, quiz_id: int, cut: CutsShort, tab: str
) -> HttpResponse:
    """Name those who would lose time, and offer to send the same form again, knowingly."""
    moved = cut.moved[:MOST_NAMED]
    students = User.objects.in_bulk([each.attempt.student_id for each in moved])
    context = {
        "quiz": taught_quiz(request.user, quiz_id, Can.ASSIST),  # without the change
        "tab": tab,
        "back": f"teaching:{tab}",
        "count": len(cut.moved),
        "moved": [(students[each.attempt.student_id], each) for each in moved],
        "unnamed": len(cut.moved) - len(moved),
        "sent": [pair for pair in request.POST.items() if pair[0] != "csrfmiddlewaretoken"],
    }
    return render(request, "quizzes/teaching/cut_short.html", context)
