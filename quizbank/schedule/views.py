"""A course's Schedule tab."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.schedule import editing
from quizbank.schedule.forms import AddTopicsForm, DaysForm
from quizbank.schedule.taught import WEEK, schedule_of, topics_open_to
from quizbank.site.http import whole_number


def schedule(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, on_post(request, Can.EDIT))
    form = DaysForm(request.POST or None, schedule_of(course))
    if not form.is_valid():
        return _page(request, course, form, _adding(course, None))
    earlier, remove = (whole_number(request.POST.get(name)) for name in ("earlier", "remove"))
    if form.has_changed():
        editing.set_zone(course, request.POST.get("time_zone", ""))
    editing.rearrange(course, form.days(), earlier=earlier, remove=remove)
    messages.success(request, "The schedule is saved.")
    here = reverse("schedule:schedule", args=[course.pk])
    return redirect(f"{here}#topic-{earlier}" if earlier else here)


@require_POST
def add(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    form = _adding(course, request.POST)
    if not form.is_valid():
        return _page(request, course, DaysForm(None, schedule_of(course)), form)
    editing.set_zone(course, request.POST.get("time_zone", ""))
    editing.add(course, **form.cleaned_data)
    messages.success(request, "The topics are in the schedule.")
    return redirect("schedule:schedule", course.pk)


def _adding(course: Course, data: QueryDict | None) -> AddTopicsForm:
    others = topics_open_to(course).exclude(pk__in=course.schedule.values("topic"))
    last = course.schedule.last()
    first = last.taught_from + WEEK if last else course.date_at(timezone.now())
    return AddTopicsForm(data, list(others), first)


def _page(
    request: SignedInRequest, course: Course, days: DaysForm, adding: AddTopicsForm
) -> HttpResponse:
    context = {"course": course, "tab": "schedule", "days": days, "adding": adding}
    today = course.date_at(timezone.now())
    return render(request, "schedule/schedule.html", context | {"today": today})
