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
from quizbank.exchange.forms import RosterForm, sealed, unsealed
from quizbank.exchange.rosters import importing, mailing
from quizbank.exchange.rosters.roster import Ambiguous, Outcome, Roster, RosterError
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
            context |= _shown(importing.compare(form.read(), course, timezone.now()), course)
        except Ambiguous as question:
            context["question"] = question
        except RosterError as error:
            form.add_error(None, str(error))
    return render(request, "exchange/roster.html", context)


def _shown(roster: Roster, course: Course) -> dict[str, Any]:
    counts = Counter(row.outcome for row in roster.rows)
    return {
        "roster": roster,
        "groups": [(outcome, roster.having(outcome)) for outcome in Outcome if counts[outcome]],
        "counts": {outcome.name: count for outcome, count in counts.items()},
        "new": sealed(roster.having(Outcome.NEW), course),
        "enrolled": sealed(roster.having(Outcome.ENROLLED), course),
        "email_enabled": settings.EMAIL_ENABLED,
    }


@require_POST
def invite(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    try:
        people = [
            each for seal in request.POST.getlist("people") for each in unsealed(seal, course)
        ]
        count = importing.invite(course, people, absolute_url(request, "/")[:-1], timezone.now())
    except BadSignature:
        messages.error(request, "That preview is out of date, so nobody was invited. Try again.")
        return redirect("exchange:roster", course.pk)
    except RosterError as error:
        messages.error(request, f"{error} Nobody was invited.")
        return redirect("exchange:roster", course.pk)
    mailing.send_in_background()
    messages.success(request, f"{count:,} new invitation{pluralize(count)}.")
    return redirect("exchange:invitations", course.pk)
