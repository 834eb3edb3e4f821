"""Importing a roster: first a preview, which changes nothing, then the invitations."""

from collections import Counter
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.signing import BadSignature
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course
from quizbank.rosters import importing
from quizbank.rosters.forms import RosterForm, sealed, unsealed
from quizbank.rosters.roster import Ambiguous, Outcome, Roster, RosterError
from quizbank.site.addresses import absolute_url
from quizbank.site.throttle import RateLimit, too_many

_previews = RateLimit(per_minute=20)


def preview(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    context: dict[str, Any] = {"course": course, "tab": "students", "form": form}
    if form.is_valid():
        if not _previews.allows(request.user.pk):
            return too_many(request, "You have previewed many rosters.")
        try:
            context |= _shown(form.read(), course)
        except Ambiguous as question:
            context["question"] = question
        except RosterError as error:
            form.add_error(None, str(error))
    return render(request, "rosters/roster.html", context)


def _shown(read: Roster, course: Course) -> dict[str, Any]:
    roster = importing.compare(read, course, timezone.now())
    counts = Counter(row.outcome for row in roster.rows)
    numbers = importing.new_roll_numbers(roster, course)
    names = importing.new_names(roster, course)
    return {
        "roster": roster,
        "groups": [(outcome, roster.having(outcome)) for outcome in Outcome if counts[outcome]],
        "counts": {outcome.name: count for outcome, count in counts.items()},
        "new": sealed("people", roster.people(Outcome.NEW), course),
        "enrolled": sealed("people", roster.people(Outcome.ENROLLED), course),
        "numbers": sealed("numbers", numbers, course),
        "names": sealed("names", names, course),
        "doubted": [row.number for row in read.having(Outcome.NEW) if row.reason],
        "new_numbers": len(numbers),
        "new_names": len(names),
        "email_enabled": settings.EMAIL_ENABLED,
    }


@require_POST
def invite(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    try:
        people = unsealed("people", request.POST, course)
        numbers = unsealed("numbers", request.POST, course)
        names = unsealed("names", request.POST, course)
        site_url = absolute_url(request, "/")[:-1]
        count = importing.invite(course, people, site_url, timezone.now(), numbers, names)
    except BadSignature:
        messages.error(request, "That preview is out of date, so nobody was invited. Try again.")
        return redirect("rosters:roster", course.pk)
    except RosterError as error:
        messages.error(request, f"{error} Nobody was invited.")
        return redirect("rosters:roster", course.pk)
    saved = f" {len(numbers):,} roll number{pluralize(numbers)} saved." if numbers else ""
    saved += f" {len(names):,} name{pluralize(names)} saved." if names else ""
    messages.success(request, f"{count:,} new invitation{pluralize(count)}.{saved}")
    return redirect("rosters:invitations", course.pk)
