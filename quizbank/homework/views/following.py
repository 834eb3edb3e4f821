"""Following a class through a homework, and giving other dates."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import roster
from quizbank.courses.access import on_post
from quizbank.courses.date_forms import OtherDatesForm
from quizbank.courses.roles import Can
from quizbank.homework.forms import ProgressForm
from quizbank.homework.progress import ClassProgress
from quizbank.homework.scoring import worksheet_of
from quizbank.homework.views.access import taught_homework
from quizbank.site.http import page_of, whole_number

PAGE_SIZE = 50


@require_GET
def progress(request: SignedInRequest, homework_id: int) -> HttpResponse:
    homework = taught_homework(request.user, homework_id, Can.VIEW)
    course, search = homework.course, ProgressForm(homework.course, request.GET)
    section = search.chosen("section")
    places = roster.in_section(roster.places_on_roster(course).students(), section).by_name()
    everyone = list(places.values_list("user", flat=True))
    found = ClassProgress.of(worksheet_of(homework), everyone, timezone.now())
    groups, listed = found.groups(), everyone
    if words := search.chosen("q"):
        listed = list(roster.matching(places, words).values_list("user", flat=True))
    wanted = groups.get(search.chosen("show"), found.by_student)
    listed = [pk for pk in listed if pk in wanted]
    page = page_of(request, listed, PAGE_SIZE)
    context = {
        "homework": homework,
        "course": course,
        "tab": "progress",
        "search": search,
        "found": found,
        "counts": {name: len(group) for name, group in groups.items()},
        "not_joined": roster.not_joined(course, section).count(),
        "listed": listed,
        "page": page,
        "rows": [(p, found.by_student[p.user_id]) for p in places.filter(user__in=list(page))],
    }
    return render(request, "homework/progress.html", context)


def other_dates(request: SignedInRequest, homework_id: int) -> HttpResponse:
    homework = taught_homework(request.user, homework_id, on_post(request, Can.ASSIST))
    form = OtherDatesForm(request, homework.course, homework, timezone.now())
    form.fields["closes_at"].label = "Due"
    if form.is_valid():
        form.save()
        messages.success(request, "Their dates are saved.")
        return redirect("homework:dates", homework.pk)
    context = {"homework": homework, "tab": "dates", "form": form}
    return render(request, "homework/dates.html", context)


@require_POST
def remove_dates(request: SignedInRequest, homework_id: int) -> HttpResponse:
    homework = taught_homework(request.user, homework_id, Can.ASSIST)
    homework.other_dates.filter(pk=whole_number(request.POST.get("other"))).delete()
    messages.success(request, "Those dates are removed.")
    return redirect("homework:dates", homework.pk)
