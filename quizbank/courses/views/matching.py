"""The students of whom the instructor cannot be sure, and the click that settles each."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import matching
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.models import Course, RosterLine
from quizbank.courses.models.roster import Proof
from quizbank.courses.roles import Can
from quizbank.site.http import page_of, whole_number

PAGE_SIZE = 200


def unconfirmed(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, on_post(request, Can.EDIT))
    if request.method == "POST":
        asked = request.POST.getlist("match") or request.POST.getlist("same_address")
        count = _match(course, [each.partition(":") for each in asked[:PAGE_SIZE]])
        if count:
            messages.success(request, f"{count} student{pluralize(count)} matched.")
        if count < len(asked):
            messages.error(request, "The roster has changed meanwhile. Look at the list again.")
        return redirect("courses:unconfirmed", course.pk)
    page = page_of(request, matching.unconfirmed(course).by_name(), PAGE_SIZE)
    likely = matching.likely_lines(course, page)
    rows = [(place, likely.get(place.pk)) for place in page]
    context = {
        "course": course,
        "tab": "students",
        "page": page,
        "rows": rows,
        "same_address": [(p, line) for p, line in rows if line and line.email == p.user.email],
        "has_free_lines": course.roster_lines.claimable().exists(),
    }
    return render(request, "courses/unconfirmed.html", context)


@transaction.atomic
def _match(course: Course, asked: list[tuple[str, str, str]]) -> int:
    """Each is a student's id, a colon, and a line's id, or `own` to list them as they are."""
    matching.lock(course)
    waiting = matching.unconfirmed(course).filter(user__in=[whole_number(a[0]) for a in asked])
    places = {place.user_id: place for place in waiting.select_related("user")}
    free = course.roster_lines.claimable().in_bulk([whole_number(each[2]) for each in asked])
    pairs = []
    for user_id, _, line_id in asked:
        place, line = places.pop(whole_number(user_id), None), free.pop(whole_number(line_id), None)
        if place and line_id == "own" and not course.roster_lines.filter(email=place.user.email):
            line = RosterLine.objects.create(
                course=course, name=place.user.name, email=place.user.email
            )
        if place and line:
            pairs.append((line, place))
    matching.match(course, pairs, Proof.INSTRUCTOR, timezone.now())
    return len(pairs)
