"""A course's list of quizzes, and one quiz's overview and settings."""

from random import SystemRandom

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes import releasing
from quizbank.quizzes.deadlines import CutsShort
from quizbank.quizzes.pausing import is_closed_book
from quizbank.quizzes.settling import settle_quiz
from quizbank.quizzes.starting import start_preview
from quizbank.quizzes.teaching import building, exposure, readiness
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.quizzes.teaching.forms import DuplicateForm, SettingsForm, TitleForm, cleaned
from quizbank.quizzes.teaching.lines import lines_of, outline
from quizbank.quizzes.teaching.monitoring import head_counts
from quizbank.quizzes.teaching.summaries import newest_first, stage_of, summarise
from quizbank.quizzes.teaching.views.dates import ask_before_cutting, may_cut
from quizbank.site.costs import Cost, cost
from quizbank.site.http import page_of, reporting_refusal
from quizbank.site.refusal import Refused

PAGE_SIZE = 25


def course_quizzes(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, on_post(request, Can.EDIT))
    form = TitleForm(request.POST or None)
    if form.is_valid():
        quiz = building.create(
            course, form.cleaned_data["title"], form.cleaned_data["preset"] or "quiz"
        )
        return redirect("teaching:questions", quiz.pk)
    page = page_of(request, newest_first(course), PAGE_SIZE)
    context = {
        "course": course,
        "tab": "quizzes",
        "form": form,
        "page": page,
        "summaries": summarise(page, timezone.now()),
    }
    return render(request, "quizzes/teaching/list.html", context)


@require_GET
def overview(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, now = taught_quiz(request.user, quiz_id, Can.VIEW), timezone.now()
    settle_quiz(quiz, now)
    context = outline(quiz)
    lines = context["lines"]
    courses = Course.objects.allowing(request.user, Can.EDIT)
    context |= {
        "tab": "overview",
        "may": quiz.course.may,
        "closed_book": is_closed_book(quiz, quiz.minutes, quiz.closes_at),
        "stage": stage_of(quiz, now),
        "faults": readiness.faults(quiz, lines, now),
        "cautions": list(readiness.cautions(quiz, lines, now)),
        "other_dates": list(quiz.other_dates.select_related("student").order_by("-section", "pk")),
        "exposure": exposure.exposure_of(quiz, lines, request.user),
        "counts": head_counts(quiz, now),
        "attempts": quiz.attempts.aggregate(
            made=Count("pk"),
            graded=Count("pk", filter=Q(score__isnull=False)),
            with_scores=Count("pk", filter=Q(scores_released=True)),
            with_solutions=Count("pk", filter=Q(solutions_released=True)),
        ),
        "copying": DuplicateForm(courses, None, initial={"course": quiz.course_id}),
    }
    return render(request, "quizzes/teaching/overview.html", context)


def settings(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, now = taught_quiz(request.user, quiz_id), timezone.now()
    form = SettingsForm(request, quiz, now)
    if form.is_valid():
        try:
            building.configure(quiz, form.cleaned_data, now, may_cut=may_cut(request))
        except CutsShort as cut:
            return ask_before_cutting(request, quiz_id, cut, "settings")
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The settings are saved.")
            return redirect("teaching:quiz", quiz.pk)
    context = {"quiz": quiz, "tab": "settings", "form": form, "sat": quiz.attempts.exists()}
    return render(request, "quizzes/teaching/settings.html", context)


@cost(Cost.SLOW)
@require_POST
def publish(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    with reporting_refusal(request):
        building.publish(quiz, timezone.now(), SystemRandom())
        messages.success(request, "The quiz is published.")
        if news := exposure.hide_keys(quiz, lines_of(quiz), request.user):
            messages.info(request, news)
    return redirect("teaching:quiz", quiz.pk)


@require_POST
def update(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    with reporting_refusal(request):
        updated = building.update_from_bank(quiz, timezone.now())
        messages.success(request, "The quiz is up to date. Attempts already started are unchanged.")
        if quiz.published and (news := exposure.hide_keys(quiz, updated, request.user)):
            messages.info(request, news)
    return redirect("teaching:quiz", quiz.pk)


@require_POST
def keep_for_quizzes(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    own = exposure.exposure_of(quiz, lines_of(quiz), request.user).own
    messages.success(request, exposure.keep_for_quizzes(own) or "None of yours is in practice.")
    return redirect("teaching:quiz", quiz.pk)


@require_POST
def unpublish(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    building.unpublish(taught_quiz(request.user, quiz_id))
    messages.success(request, "The quiz is a draft again. Any attempt under way goes on.")
    return redirect("teaching:quiz", quiz_id)


@cost(Cost.SLOW)
@require_POST
def preview(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, Can.SEE_KEYS)
    with reporting_refusal(request):
        attempt = start_preview(quiz, request.user, timezone.now(), SystemRandom())
        return redirect("quizzes:attempt", attempt.pk)
    return redirect("teaching:quiz", quiz.pk)


@cost(Cost.SLOW)
@require_POST
def release(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    solutions = request.POST.get("what") == "solutions"
    releasing.release(quiz, timezone.now(), solutions=solutions)
    messages.success(request, f"Scores{' and solutions' if solutions else ''} are released.")
    return redirect("teaching:quiz", quiz.pk)


@require_POST
def hold(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    releasing.hold(taught_quiz(request.user, quiz_id))
    messages.success(request, "Attempts that end from now on follow the quiz's settings.")
    return redirect("teaching:quiz", quiz_id)


@require_POST
def duplicate(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, Can.SEE_KEYS)
    form = DuplicateForm(Course.objects.allowing(request.user, Can.EDIT), request.POST)
    with reporting_refusal(request):
        copy = building.duplicate(quiz, cleaned(form)["course"], timezone.now())
        messages.success(request, "This is the copy: a draft with no dates.")
        return redirect("teaching:settings", copy.pk)
    return redirect("teaching:quiz", quiz.pk)


@require_POST
def delete(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    with reporting_refusal(request):
        building.delete(quiz)
        messages.success(request, f"“{quiz.title}” is deleted.")
        return redirect("teaching:quizzes", quiz.course_id)
    return redirect("teaching:quiz", quiz_id)
