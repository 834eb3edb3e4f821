"""The instructor's Students tab."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import enrolment, matching, roster
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.forms import ExtraTimeForm, StudentSearchForm
from quizbank.courses.models import Membership
from quizbank.courses.models.roster import Proof
from quizbank.courses.roles import Can, CourseRole
from quizbank.courses.roster_forms import DetailsForm, SetSectionForm
from quizbank.courses.signals import places_changed
from quizbank.site.http import page_of, reporting_refusal, whole_number

PAGE_SIZE = 50


def students(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    search = StudentSearchForm(course, request.GET)
    show = search.chosen("show")
    places = roster.in_section(roster.places_on_roster(course), search.chosen("section"))
    found = places.former_students() if show == "gone" else places.students()
    if show == "extra":
        found = found.exclude(time_factor=1)
    if words := search.chosen("q"):
        found = roster.matching(found, words)
    context = {
        "course": course,
        "tab": "students",
        "search": search,
        "filtered": show or words or search.chosen("section"),
        "not_joined": roster.not_joined(course, search.chosen("section")).values_list(
            "pk", flat=True
        ),
        "listed": found.students().values_list("user", flat=True),
        "unconfirmed": matching.unconfirmed(course).count(),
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
    course, line = place.course, getattr(place, "line", None)
    context = {"course": course, "tab": "students", "place": place, "form": form, "line": line}
    if Can.EDIT in course.may:
        context["details"] = DetailsForm(course, initial=vars(line) if line else {})
        if matching.unconfirmed(course).filter(pk=place.pk).exists():
            context["free_lines"] = course.roster_lines.claimable().by_name()
    return render(request, "courses/student.html", context)


@require_POST
def set_details(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    place, now = _student_place(request, course_id, user_id), timezone.now()
    form = DetailsForm(place.course, request.POST)
    if form.is_valid():
        with transaction.atomic():
            matching.lock(place.course)
            line = matching.line_for(place)
            line.roll_number, line.section = (
                form.cleaned_data["roll_number"],
                form.cleaned_data["section"],
            )
            if line.roll_number and not line.proof:
                line.proof, line.matched_at = Proof.INSTRUCTOR, now
            line.save()
            places_changed.send(place.course, now=now)
        messages.success(request, f"The roll number and section of {place.user.name} are saved.")
    else:
        messages.error(request, "That roll number or section is too long. Nothing was saved.")
    return redirect("courses:student", course_id, user_id)


@require_POST
def set_section(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    form = SetSectionForm(course, request.POST)
    ticked = [whole_number(each) for each in request.POST.getlist("student")]
    places = course.memberships.filter(role=CourseRole.STUDENT, user__in=ticked)
    if not form.is_valid():
        messages.error(request, "That is too long for a section's name. Nothing was saved.")
    elif count := matching.set_section(
        course, places, form.cleaned_data["section"], timezone.now()
    ):
        section = form.cleaned_data["section"] or "no section"
        messages.success(
            request, f"{count} student{pluralize(count, ' is,s are')} now in {section}."
        )
    else:
        messages.error(request, "Tick the students to move first.")
    return redirect(reverse("courses:students", args=[course_id], query=request.GET))


@require_POST
def remove(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    place = _student_place(request, course_id, user_id)
    enrolment.remove_student(place.course, place.user, timezone.now())
    messages.success(request, f"{place.user.name} is out of the course. Their work is kept.")
    return redirect("courses:student", course_id, user_id)


@require_POST
def restore(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    place = _student_place(request, course_id, user_id)
    with reporting_refusal(request):
        enrolment.restore_student(place.course, place.user)
        messages.success(request, f"{place.user.name} is back in the course.")
    return redirect("courses:student", course_id, user_id)


def _student_place(
    request: SignedInRequest, course_id: int, user_id: int, can: Can = Can.EDIT
) -> Membership:
    places = taught_course(request.user, course_id, can).memberships.select_related("user", "line")
    return get_object_or_404(places, user__pk=user_id, role=CourseRole.STUDENT)
