"""Correcting or deleting one line of a roster."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.courses import matching
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course, RosterLine
from quizbank.courses.signals import places_changed
from quizbank.rosters import invitations
from quizbank.rosters.forms import LineForm
from quizbank.site.addresses import absolute_url


def edit(request: SignedInRequest, course_id: int, line_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    if request.method != "POST":
        return _page(request, LineForm(_line(course, line_id)))
    with transaction.atomic():
        matching.lock(course)
        form = LineForm(_line(course, line_id), request.POST)
        news = form.is_valid() and _save(form, absolute_url(request, "/")[:-1])
    if not news:
        return _page(request, form)
    messages.success(request, news)
    return redirect("rosters:invitations", course.pk)


@require_POST
def unmatch(request: SignedInRequest, course_id: int, line_id: int) -> HttpResponse:
    line = _line(taught_course(request.user, course_id), line_id)
    matching.unmatch(line, timezone.now())
    messages.success(request, "No account holds this line now.")
    return redirect("rosters:line", course_id, line_id)


@require_POST
def delete(request: SignedInRequest, course_id: int, line_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id)
    with transaction.atomic():
        matching.lock(course)
        course.roster_lines.filter(pk=line_id).delete()
        places_changed.send(course, now=timezone.now())
    messages.success(request, "The line is deleted.")
    return redirect("rosters:invitations", course_id)


def _line(course: Course, line_id: int) -> RosterLine:
    return get_object_or_404(course.roster_lines.listed(), pk=line_id)


def _save(form: LineForm, site_url: str) -> str:
    line, now = form.line, timezone.now()
    for field, value in form.cleaned_data.items():
        setattr(line, field, value)
    line.save(update_fields=form.cleaned_data)
    matching.match_proved(line.course, now)
    places_changed.send(line.course, now=now)
    line.refresh_from_db()
    if "email" in form.changed_data and line.email and line.place is None:
        invitations.renew(line, site_url, now)
        return f"Saved. {line.email} has a new link, and the old one no longer works."
    return "The line is saved."


def _page(request: SignedInRequest, form: LineForm) -> HttpResponse:
    context = {"course": form.course, "tab": "students", "line": form.line, "form": form}
    return render(request, "rosters/line.html", context)
