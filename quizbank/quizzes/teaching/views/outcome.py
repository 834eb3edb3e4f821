from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.models import User
from quizbank.courses.roles import Can
from quizbank.quizzes.deadlines import CutsShort
from quizbank.quizzes.teaching.access import taught_quiz

MOST_NAMED = 100


def may_cut(request: HttpRequest) -> bool:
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
