"""Finding a quiz and starting it."""

from random import SystemRandom

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.models import User
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import by_section
from quizbank.quizzes import starting
from quizbank.quizzes.deadlines import dates_of
from quizbank.quizzes.listing import QuizStatus, quizzes_of, statuses
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.papers import items_of
from quizbank.quizzes.pausing import is_closed_book
from quizbank.quizzes.settling import settle_student
from quizbank.quizzes.views.self_made import OFFERS
from quizbank.quizzes.watching import browser_of
from quizbank.site.costs import Cost, arrival, cost
from quizbank.site.http import page_of
from quizbank.site.paths import path_to
from quizbank.site.refusal import Refused
from quizbank.site.sql.queries import by_ids

PAGE_SIZE = 15
MOST_LISTED = 100


def home(request: SignedInRequest) -> HttpResponse:
    student, now = request.user, timezone.now()
    settle_student(student, now)
    attempts = student.attempts.without_previews().defer("sheet").select_related("quiz__course")
    ended = attempts.exclude(ended_at=None).order_by("-ended_at", "-pk")
    rows = statuses(
        student, quizzes_of(student).filter(course__archived_at=None)[:MOST_LISTED], now
    )
    context = {
        "running": attempts.filter(ended_at=None),
        "statuses": [r for r in rows if not r.running and not (r.opened and r.why_not)],
        "sections": by_section(catalogue_for(student).topics.values()),
        "offers": OFFERS,
        "page": page_of(request, ended, PAGE_SIZE),
    }
    return render(request, "quizzes/home.html", context)


@by_ids
def _listed(student_id: int, quiz_id: int) -> QuerySet[Quiz]:
    return quizzes_of(User(pk=student_id)).filter(pk=quiz_id)


def _quiz_set_for(student: User, quiz_id: int) -> Quiz:
    for quiz in _listed(student.pk, quiz_id):
        return quiz
    raise Http404


@cost(Cost.HALL)
def quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    student, now = request.user, timezone.now()
    quiz = _quiz_set_for(student, quiz_id)
    factor = starting.time_factor_of(student, quiz)
    settle_student(student, now)
    items = items_of(quiz.pk)
    dates = dates_of(quiz, student.pk)
    deadline = starting.attempt_like(quiz, student, now, factor, dates.closes_at).deadline
    context = {
        "quiz": quiz,
        "status": QuizStatus.of(quiz, dates, starting.attempts_at(quiz.pk, student.pk), now),
        "length": sum(item.count for item in items),
        "out_of": sum(item.count * item.marks for item in items),
        "closed_book": is_closed_book(quiz, quiz.minutes, deadline),
    }
    if quiz.minutes and deadline:
        context["minutes"] = quiz.minutes * factor
        context["extra_time"] = factor != 1
        if (left := (deadline - now).total_seconds()) < int(60 * quiz.minutes * factor):
            context["minutes_left"] = int(left // 60)
    return render(request, "quizzes/quiz.html", context)


@cost(Cost.HALL)
@require_POST
def start(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = _quiz_set_for(request.user, quiz_id)
    asked = starting.Request(arrival(request), request.POST.get("code", ""), browser_of(request))
    try:
        attempt = starting.start(quiz, request.user, timezone.now(), SystemRandom(), asked)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("quizzes:quiz", quiz.pk)
    return HttpResponseRedirect(path_to("quizzes:attempt", attempt.pk))
