"""A course's overview and its settings."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import staff
from quizbank.courses.access import on_post, own_membership, taught_course
from quizbank.courses.forms import CourseForm, StaffForm
from quizbank.courses.models import Course, new_join_code
from quizbank.courses.roles import Can
from quizbank.site import memo
from quizbank.site.addresses import absolute_url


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
    course = taught_course(
        request.user, course_id, on_post(request, Can.EDIT, otherwise=Can.ARCHIVE)
    )
    form = CourseForm(request.POST or None, initial={"name": course.name})
    if form.is_valid():
        Course.objects.filter(pk=course.pk).update(name=form.cleaned_data["name"])
        messages.success(request, "The course's name is saved.")
        return redirect("courses:settings", course.pk)
    return settings_page(request, course, name_form=form)


def settings_page(request: SignedInRequest, course: Course, **sent: forms.Form) -> HttpResponse:
    invitations = list(course.staff_invitations.order_by("email"))
    mail = staff.STAFF_MAIL.messages([each.token for each in invitations])
    context = {
        "course": course,
        "tab": "settings",
        "staff": course.memberships.staff().by_name(),
        "invitations": [(each, mail.get(each.token)) for each in invitations],
        "now": timezone.now(),
        "name_form": CourseForm(initial={"name": course.name}),
        "staff_form": StaffForm(),
    }
    return render(request, "courses/settings.html", context | sent)


@require_POST
def archive(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.ARCHIVE)
    same = Course.objects.filter(pk=course.pk)
    if "reopen" in request.POST:
        same.update(archived_at=None)
        messages.success(request, "The course is open again.")
    else:
        same.current().update(archived_at=timezone.now())
    memo.forget_all()
    return redirect("courses:settings", course.pk)


@require_POST
def share_templates(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    staff.share_templates(course, request.user)
    messages.success(request, "Your questions are shared with this course.")
    return redirect("courses:detail", course.pk)


@require_POST
def renew_code(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    course.join_code = new_join_code()
    course.save(update_fields=["join_code"])
    messages.success(request, "The course has a new code and link. The old ones no longer work.")
    return redirect("courses:detail", course.pk)
