"""A course's roster as its instructors see them, and the page that a link opens."""

from datetime import datetime

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.admission import invites
from quizbank.accounts.models import User
from quizbank.accounts.proving import prove_if_mailed
from quizbank.accounts.search import matching
from quizbank.accounts.views.signing_in import CLASSROOM
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course, RosterLine
from quizbank.courses.models.roster import LINK_LIFETIME, Link, RosterLineQuerySet
from quizbank.courses.roster import not_joined
from quizbank.rosters import invitations
from quizbank.rosters.forms import InvitationSearchForm
from quizbank.rosters.mailing import INVITATION_MAIL
from quizbank.site.addresses import absolute_url
from quizbank.site.downloads import table_download
from quizbank.site.http import error_page, page_of
from quizbank.site.refusal import Refused
from quizbank.site.spreadsheets.table import Spreadsheet
from quizbank.site.throttle import throttle

PAGE_SIZE = 50


@require_GET
def invitation_list(request: SignedInRequest, course_id: int) -> HttpResponse:
    course, now = taught_course(request.user, course_id), timezone.now()
    search = InvitationSearchForm(course, request.GET)
    found = _matching(course, search, now)
    page = page_of(request, found.select_related("place__user"), PAGE_SIZE)
    mails = INVITATION_MAIL.messages([line.token for line in page if line.token])
    context = {
        "course": course,
        "tab": "students",
        "search": search,
        "page": page,
        "rows": [(line, line.link_state(now), mails.get(line.token)) for line in page],
        "to_write_to": found.values_list("pk", flat=True),
        "total": _of(course).count(),
        "taken": _of(course).exclude(place=None).count(),
        "unused": _of(course).open(now).count(),
        "expired": _of(course).expired(now).count(),
        "email_enabled": settings.EMAIL_ENABLED,
        "days": LINK_LIFETIME.days,
    }
    return render(request, "rosters/invitations.html", context)


def _matching(course: Course, search: InvitationSearchForm, now: datetime) -> RosterLineQuerySet:
    found = _of(course)
    found = {
        "": found,
        "waiting": not_joined(course),
        "unused": found.open(now),
        "taken": found.exclude(place=None),
        "other": found.exclude(place=None).exclude(place__user__email=F("email")),
        "dead": found.expired(now) | found.filter(invitation=Link.REVOKED),
    }[search.chosen("show")]
    if section := search.chosen("section"):
        found = found.filter(section=section)
    holder = ["place__user__name", "place__user__email"]
    return matching(found, search.chosen("q"), "name", "email", "roll_number", *holder)


@require_GET
def links(request: SignedInRequest, course_id: int, ending: str) -> HttpResponseBase:
    course, now = taught_course(request.user, course_id), timezone.now()
    rows = (
        (line.name, line.email, line.link, line.expires_at, line.roll_number, line.section)
        for line in _of(course).open(now)
    )
    headings = ["Name", "Email", "Invitation link", "Expires at (UTC)", "Roll number", "Section"]
    return table_download(Spreadsheet("Invitations", headings, rows), course.name, ending, now)


@require_POST
def renew(request: SignedInRequest, course_id: int, invitation_id: int) -> HttpResponse:
    line = get_object_or_404(_of(taught_course(request.user, course_id)), pk=invitation_id)
    invitations.renew(line, absolute_url(request, "/")[:-1], timezone.now())
    return _back(
        request, course_id, f"{line.email or line.name} has a new link. No earlier one works."
    )


@require_POST
def revoke(
    request: SignedInRequest, course_id: int, invitation_id: int | None = None
) -> HttpResponse:
    """One invitation, or with no id all that are not taken."""
    chosen = _of(taught_course(request.user, course_id))
    count = invitations.revoke(chosen if invitation_id is None else chosen.filter(pk=invitation_id))
    return _back(request, course_id, f"Links revoked: {count:,}.")


@require_POST
def extend(request: SignedInRequest, course_id: int) -> HttpResponse:
    everyone = _of(taught_course(request.user, course_id))
    count = invitations.extend_expired(everyone, absolute_url(request, "/")[:-1], timezone.now())
    return _back(request, course_id, f"Links that work again: {count:,}.")


def _of(course: Course) -> RosterLineQuerySet:
    return course.roster_lines.listed().by_name()


def _back(request: HttpRequest, course_id: int, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect(reverse("rosters:invitations", args=[course_id], query=request.GET))


def _invited_address(token: str) -> str:
    line = RosterLine.objects.open(timezone.now()).filter(token=token).first()
    return line.email if line else ""


@invites(_invited_address)
@login_not_required
@throttle(per_minute=CLASSROOM)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, since mail scanners open links too."""
    now = timezone.now()
    user = request.user if isinstance(request.user, User) else None
    found = RosterLine.objects.select_related("course", "place").filter(token=token).first()
    if found is None:
        return _dead_link(request)
    if found.link_state(now) != Link.UNUSED:
        is_theirs = user and found.place and found.place.user_id == user.pk
        return redirect("courses:detail", found.course_id) if is_theirs else _dead_link(request)
    try:
        if user and request.method == "POST":
            if not invitations.take(found, user, now):
                return _dead_link(request)
            prove_if_mailed(user, request.get_full_path(), now)
            messages.success(request, f"You have joined {found.course.name}.")
            return redirect("courses:detail", found.course_id)
        if user:
            invitations.check_may_take(found, user)
    except Refused as refusal:
        return error_page(request, "You cannot use this invitation", str(refusal), 403)
    context = {"invitation": found, "next": request.get_full_path()}
    return render(request, "rosters/invitation.html", context)


def _dead_link(request: HttpRequest) -> HttpResponse:
    advice = (
        "It has been used, has expired or was replaced. If you used it, sign in and look under "
        "Courses. Otherwise ask your instructor for a new link."
    )
    return error_page(request, "This invitation no longer works", advice, 404)
