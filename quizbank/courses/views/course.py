"""A course's overview and its settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import staff
from quizbank.courses.access import own_membership, taught_course
from quizbank.courses.forms import CourseForm, InstructorForm
from quizbank.courses.models import Course, new_join_code
from quizbank.site.addresses import absolute_url
from quizbank.site.refusal import Refused


def detail(request: SignedInRequest, course_id: int) -> HttpResponse:
    place = own_membership(request.user, course_id)
    course = place.course
    context = {"course": course, "tab": "overview", "membership": place}
    if not place.is_staff:
        return render(request, "courses/student_overview.html", context)
    context["size"] = course.memberships.students().count()
    context["join_link"] = absolute_url(request, reverse("courses:join", args=[course.shown_code]))
    return render(request, "courses/instructor_overview.html", context)


def course_settings(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    form = CourseForm(request.POST or None, initial={"name": course.name})
    if form.is_valid():
        Course.objects.filter(pk=course.pk).update(name=form.cleaned_data["name"])
        messages.success(request, "The course's name is saved.")
        return redirect("courses:settings", course.pk)
    return _settings_page(request, course, form, InstructorForm())


@require_POST
def add_instructor(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    form = InstructorForm(request.POST)
    if form.is_valid():
        try:
            added = staff.add_instructor(course, form.cleaned_data["email"])
        except Refused as refusal:
            form.add_error("email", str(refusal))
        else:
            messages.success(request, f"{added.name} teaches this course.")
            return redirect("courses:settings", course.pk)
    return _settings_page(request, course, CourseForm(initial={"name": course.name}), form)


@require_POST
def share_templates(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    staff.share_templates(course, request.user)
    messages.success(request, "Your templates are shared with this course.")
    return redirect("courses:detail", course.pk)


@require_POST
def remove_instructor(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    person = get_object_or_404(course.memberships.staff(), user__pk=user_id).user
    try:
        staff.remove(course, person, timezone.now())
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{person.name} no longer teaches {course.name}.")
        if person == request.user:
            return redirect("courses:list")
    return redirect("courses:settings", course.pk)


@require_POST
def renew_code(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    course.join_code = new_join_code()
    course.save(update_fields=["join_code"])
    messages.success(request, "The course has a new code and link. The old ones no longer work.")
    return redirect("courses:detail", course.pk)


def _settings_page(
    request: SignedInRequest, course: Course, name_form: CourseForm, instructor_form: InstructorForm
) -> HttpResponse:
    context = {
        "course": course,
        "tab": "settings",
        "instructors": course.memberships.instructors().by_name(),
        "name_form": name_form,
        "instructor_form": instructor_form,
    }
    return render(request, "courses/settings.html", context)
