"""The instructor's Students tab."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import enrolment, roster
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.forms import ExtraTimeForm, StudentSearchForm
from quizbank.courses.models import Membership
from quizbank.courses.roles import Can, CourseRole
from quizbank.site.http import page_of
from quizbank.site.refusal import Refused

PAGE_SIZE = 50


def students(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    search = StudentSearchForm(request.GET)
    show = search.chosen("show")
    places = roster.places_on_roster(course)
    found = places.former_students() if show == "gone" else places.students()
    if show == "extra":
        found = found.exclude(time_factor=1)
    if words := search.chosen("q"):
        found = roster.matching(found, words)
    context = {
        "course": course,
        "tab": "students",
        "search": search,
        "filtered": show or words,
        "page": page_of(request, found.by_name(), PAGE_SIZE),
    }
    return render(request, "courses/students.html", context)


def student(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    place = _student_place(request, course_id, user_id, on_post(request, Can.ASSIST))
    form = ExtraTimeForm(request.POST or None, initial={"time_factor": place.shown_time_factor})
    if form.is_valid():
        place.time_factor = form.cleaned_data["time_factor"]
        place.save(update_fields=["time_factor"])
        news = f"The time factor of {place.user.name} is now {place.shown_time_factor}."
        messages.success(request, news)
        return redirect("courses:student", course_id, user_id)
    context = {"course": place.course, "tab": "students", "place": place, "form": form}
    return render(request, "courses/student.html", context)


@require_POST
def remove(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    place = _student_place(request, course_id, user_id)
    enrolment.remove_student(place.course, place.user, timezone.now())
    messages.success(request, f"{place.user.name} is out of the course. Their work is kept.")
    return redirect("courses:student", course_id, user_id)


@require_POST
def restore(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    place = _student_place(request, course_id, user_id)
    try:
        enrolment.restore_student(place.course, place.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{place.user.name} is back in the course.")
    return redirect("courses:student", course_id, user_id)


def _student_place(
    request: SignedInRequest, course_id: int, user_id: int, can: Can = Can.EDIT
) -> Membership:
    places = roster.places_on_roster(taught_course(request.user, course_id, can)).select_related(
        "user"
    )
    return get_object_or_404(places, user__pk=user_id, role=CourseRole.STUDENT)
