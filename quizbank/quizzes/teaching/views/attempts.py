"""The monitor, and what an instructor can do to one attempt."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import roster
from quizbank.courses.roles import Can
from quizbank.quizzes import deadlines, interventions
from quizbank.quizzes.models import GRACE, Attempt
from quizbank.quizzes.settling import settle, settle_quiz
from quizbank.quizzes.teaching import monitoring
from quizbank.quizzes.teaching.access import taught_attempt, taught_quiz
from quizbank.quizzes.teaching.forms import MinutesForm, MonitorForm, cleaned
from quizbank.quizzes.teaching.late import comparisons
from quizbank.site.http import from_htmx, page_of, reporting_refusal, whole_number

PAGE_SIZE = 50
GRADING_SECONDS = 0.25  # the monitor asks again soon, so it need not wait for every grade


@require_GET
def monitor(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, now = taught_quiz(request.user, quiz_id, Can.VIEW), timezone.now()
    ungraded = settle_quiz(quiz, now, seconds=GRADING_SECONDS)
    search = MonitorForm(quiz.course, request.GET)
    section = search.chosen("section")
    places = roster.in_section(monitoring.roll(quiz), section)
    if show := search.chosen("show"):
        places = places.filter(monitoring.groups(quiz, now)[show])
    if words := search.chosen("q"):
        places = roster.matching(places, words)
    page = page_of(request, places.by_name(), PAGE_SIZE)
    rows = monitoring.rows_for(quiz, page, now)
    context: dict[str, Any] = {
        "quiz": quiz,
        "course": quiz.course,
        "tab": "monitor",
        "search": search,
        "filtered": show or words or section,
        "section": section,
        "counts": monitoring.head_counts(quiz, now, section),
        "ungraded": ungraded,
        "page": page,
        "rows": rows,
        "anyone_working": any(row.progress for row in rows),
    }
    if show:
        context["students"] = list(places.filter(removed_at=None).values_list("user", flat=True))
    if show == "not_started" and not words:
        context["lines"] = list(monitoring.yet_to_join(quiz, section).values_list("pk", flat=True))
    name = "monitor_body" if from_htmx(request) else "monitor"
    return render(request, f"quizzes/teaching/{name}.html", context)


@require_GET
def detail(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    now = timezone.now()
    attempt = settle(taught_attempt(request.user, attempt_id, Can.VIEW), now)
    siblings = attempt.student.attempts.filter(quiz=attempt.quiz_id)
    late = comparisons(attempt)
    context = {
        "quiz": attempt.quiz,
        "tab": "monitor",
        "attempt": attempt,
        "running": attempt.is_running(now),
        "progress": monitoring.Progress.of(attempt.sheet, attempt.deadline, now),
        "siblings": siblings.defer("sheet").order_by("number"),
        "waiting": [row for row in late if not row.late.accepted_at and not row.late.dismissed],
        "dismissed": [row for row in late if row.late.dismissed],
        "accepted": [row for row in late if row.late.accepted_at],
        "form": MinutesForm(),
    }
    return render(request, "quizzes/teaching/attempt.html", context)


@require_POST
def extend(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = taught_attempt(request.user, attempt_id, Can.ASSIST)
    with reporting_refusal(request):
        minutes = cleaned(MinutesForm(request.POST))["minutes"]
        deadlines.extend(attempt, minutes, timezone.now())
        messages.success(request, f"{attempt.student.name} has {minutes} min more.")
    return redirect("teaching:attempt", attempt.pk)


@require_POST
def end(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = taught_attempt(request.user, attempt_id, Can.ASSIST)
    _tell_ended(request, deadlines.stop(Attempt.objects.filter(pk=attempt.pk), timezone.now()))
    return redirect("teaching:attempt", attempt.pk)


@require_POST
def end_all(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, Can.ASSIST)
    _tell_ended(request, deadlines.stop(quiz.attempts.all(), timezone.now()))
    return redirect("teaching:monitor", quiz.pk)


def _tell_ended(request: SignedInRequest, count: int) -> None:
    if count:
        grace = f"Answers on their way count for {GRACE.seconds} more seconds."
        messages.success(request, f"Ended {count} attempt{pluralize(count)}. {grace}")
    else:
        messages.info(request, "No attempt was under way.")


@require_POST
def reopen(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = taught_attempt(request.user, attempt_id, Can.ASSIST)
    with reporting_refusal(request):
        minutes = cleaned(MinutesForm(request.POST))["minutes"]
        knowingly = "despite_results" in request.POST
        interventions.reopen(attempt, minutes, timezone.now(), despite_results=knowingly)
        messages.success(request, f"{attempt.student.name} has {minutes} min from now.")
    return redirect("teaching:attempt", attempt.pk)


@require_POST
def accept(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    """Only those ticked, so a save that arrived after the page was drawn is not accepted unseen."""
    attempt = taught_attempt(request.user, attempt_id, Can.ASSIST)
    if count := interventions.accept_late_saves(attempt, timezone.now(), only=_ticked(request)):
        messages.success(request, f"Accepted {count} late save{pluralize(count)}.")
    else:
        messages.error(request, "Tick the late saves that you want to accept.")
    return redirect("teaching:attempt", attempt.pk)


@require_POST
def dismiss(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = taught_attempt(request.user, attempt_id, Can.ASSIST)
    if count := interventions.dismiss_late_saves(attempt, _ticked(request)):
        messages.success(request, f"Dismissed {count} late save{pluralize(count)}.")
    else:
        messages.error(request, "Tick the late saves that you want to dismiss.")
    return redirect("teaching:attempt", attempt.pk)


def _ticked(request: SignedInRequest) -> list[int]:
    return [whole_number(each) for each in request.POST.getlist("late")]
