"""The list of one's courses, and the ways into and out of a course."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest, require_instructor
from quizbank.courses import enrolment
from quizbank.courses.access import taught_course
from quizbank.courses.forms import CodeForm, CourseForm
from quizbank.courses.models import Course, Membership
from quizbank.courses.roles import Can, CourseRole
from quizbank.site.http import error_page
from quizbank.site.refusal import Refused
from quizbank.site.throttle import RateLimit, too_many

NO_SUCH_CODE = (
    "No course has that code. Check it, or ask your instructor: it may be renewed or turned off."
)
TOO_MANY_CODES = "You have tried many course codes."
MOST_LISTED = 200

# Counted by account, so that one student's guesses cannot shut out a classroom.
_code_tries = RateLimit(per_minute=20)


def course_list(request: SignedInRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        if not _code_tries.allows(request.user.pk):
            return too_many(request, TOO_MANY_CODES)
        if course := enrolment.course_with_code(form.cleaned_data["code"]):
            return redirect("courses:join", course.shown_code)
        form.add_error("code", NO_SUCH_CODE)
    newest_first = Course.objects.order_by("-created_at", "-pk")
    enrolled = Q(memberships__role=CourseRole.STUDENT, memberships__removed_at=None)
    taught = newest_first.allowing(request.user, Can.VIEW).annotate(
        size=Count("memberships", filter=enrolled)
    )
    places = Membership.objects.held_by(request.user).values("course")
    context = {
        "taught": taught.current()[:MOST_LISTED],
        "taken": newest_first.current().taken_by(request.user)[:MOST_LISTED],
        "archived": newest_first.exclude(archived_at=None).filter(pk__in=places)[:MOST_LISTED],
        "form": form,
    }
    return render(request, "courses/list.html", context)


def create(request: SignedInRequest) -> HttpResponse:
    require_instructor(request.user)
    form = CourseForm(request.POST or None)
    if form.is_valid():
        course = enrolment.create_course(form.cleaned_data["name"], request.user)
        return redirect("courses:detail", course.pk)
    return render(request, "courses/create.html", {"form": form})


def join(request: SignedInRequest, code: str) -> HttpResponse:
    if not _code_tries.allows(request.user.pk):
        return too_many(request, TOO_MANY_CODES)
    course = enrolment.course_with_code(code)
    if course is None:
        return error_page(request, "That link does not lead to a course", NO_SUCH_CODE, 404)
    if course.memberships.held_by(request.user).exists():
        return redirect("courses:detail", course.pk)
    try:
        if request.method == "POST":
            enrolment.join(course, request.user)
            messages.success(request, f"You have joined {course.name}.")
            return redirect("courses:detail", course.pk)
        enrolment.check_may_join(course, request.user)
    except Refused as refusal:
        return error_page(request, "You cannot join this course", str(refusal), 403)
    return render(request, "courses/join.html", {"course": course})


@require_POST
def switch_code(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    course.code_works = request.POST.get("code") == "on"
    course.save(update_fields=["code_works"])
    messages.success(request, f"The course's code is {'on' if course.code_works else 'off'}.")
    return redirect("courses:detail", course.pk)


@require_POST
def leave(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = get_object_or_404(Course.objects.taken_by(request.user), pk=course_id)
    enrolment.leave(course, request.user, timezone.now())
    messages.success(request, f"You have left {course.name}. Your work is kept.")
    return redirect("courses:list")
