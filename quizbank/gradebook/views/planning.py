"""Starting new work from a preset, and copying a whole course."""

from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.courses.wall_clock import zone_named
from quizbank.gradebook.copying import copy_course, first_day
from quizbank.gradebook.forms import CopyForm, NewQuizForm
from quizbank.quizzes.teaching import building
from quizbank.schedule.taught import this_week
from quizbank.site.costs import Cost, cost

UTC_ZONE = ZoneInfo("UTC")


def new_assignment(request: SignedInRequest, course_id: int) -> HttpResponse:
    course, form = taught_course(request.user, course_id), NewQuizForm(request.POST or None)
    if form.is_valid():
        preset = form.cleaned_data["preset"]
        number = course.quizzes.filter(is_exam=preset == "exam").count() + 1
        quiz = building.create(course, f"{preset.title()} {number}", preset)
        return redirect("teaching:questions", quiz.pk)
    context = {"course": course, "this_week": this_week(course, course.date_at(timezone.now()))}
    return render(request, "gradebook/new_assignment.html", context)


@cost(Cost.PAGE, post=Cost.SLOW)
def copy(request: SignedInRequest, course_id: int) -> HttpResponse:
    source = taught_course(request.user, course_id, Can.SEE_KEYS)
    form = CopyForm(request.POST or None, initial={"name": f"Copy of {source.name}"})
    if form.is_valid():
        chosen = form.cleaned_data
        zone = zone_named(chosen["zone"]) or UTC_ZONE
        course, left_out = copy_course(
            source, request.user, chosen["name"], chosen["starts"], zone, timezone.now()
        )
        messages.success(
            request, "This is the copy. Its homework and quizzes are drafts until you publish them."
        )
        if left_out:
            titles = ", ".join(f"“{title}”" for title in left_out)
            messages.warning(
                request, f"These use a colleague's private questions, so were left out: {titles}."
            )
        return redirect("courses:detail", course.pk)
    context = {
        "course": source,
        "tab": "settings",
        "form": form,
        "began": first_day(source, UTC_ZONE),
    }
    return render(request, "gradebook/copy.html", context)
