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
from quizbank.rosters.roster import Ambiguous, Roster, RosterError, RowState
from quizbank.site.addresses import absolute_url
from quizbank.site.costs import Cost, cost
from quizbank.site.throttle import RateLimit, too_many

COLUMNS = {"name_column": "Names", "roll_column": "Roll numbers", "section_column": "Sections"}

_previews = RateLimit(per_minute=20)


@cost(Cost.PAGE, post=Cost.SLOW)
def preview(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    context: dict[str, Any] = {"course": course, "tab": "students", "form": form}
    if form.is_valid():
        if not _previews.allows(request.user.pk):
            return too_many(request, "You have previewed many rosters.")
        try:
            context |= _shown(form.read(), course, form)
        except Ambiguous as question:
            context["question"] = question
        except RosterError as error:
            form.add_error(None, str(error))
    return render(request, "rosters/roster.html", context)


def _shown(read: Roster, course: Course, form: RosterForm) -> dict[str, Any]:
    roster = importing.compare(read, course, timezone.now())
    counts = Counter(row.outcome for row in roster.rows)
    students = read.having(RowState.NEW)
    return {
        "roster": roster,
        "groups": [(outcome, roster.having(outcome)) for outcome in RowState if counts[outcome]],
        "counts": {outcome.name: count for outcome, count in counts.items()},
        "to_save": counts[RowState.ENROLLED] + counts[RowState.CHANGED],
        "people": sealed(read, course),
        "doubted": [row.number for row in students if row.reason],
        "has_numbers": any(row.roll_number for row in students),
        "choices": [(name, label, form.data.get(name)) for name, label in COLUMNS.items()],
        "email_enabled": settings.EMAIL_ENABLED,
    }


@cost(Cost.SLOW)
@require_POST
def invite(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    try:
        rows = unsealed(request.POST.get("people", ""), course)
        done = importing.import_rows(course, rows, absolute_url(request, "/")[:-1], timezone.now())
    except BadSignature:
        messages.error(request, "That preview is out of date, so nobody was invited. Try again.")
        return redirect("rosters:roster", course.pk)
    except RosterError as error:
        messages.error(request, f"{error} Nobody was invited.")
        return redirect("rosters:roster", course.pk)
    saved = f" {done.saved:,} other line{pluralize(done.saved)} saved." if done.saved else ""
    messages.success(request, f"{done.invited:,} new invitation{pluralize(done.invited)}.{saved}")
    return redirect("rosters:invitations", course.pk)
