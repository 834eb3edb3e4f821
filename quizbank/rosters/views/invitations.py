"""A course's invitations as its instructors see them, and the page that a link opens."""

from datetime import datetime

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.models import User
from quizbank.accounts.views.signing_in import CLASSROOM
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course
from quizbank.rosters import invitations, lines
from quizbank.rosters.forms import InvitationSearchForm
from quizbank.rosters.mailing import INVITATION_MAIL
from quizbank.rosters.models import LIFETIME, Invitation, InvitationQuerySet
from quizbank.site.addresses import absolute_url
from quizbank.site.downloads import table_download
from quizbank.site.http import error_page, page_of
from quizbank.site.refusal import Refused
from quizbank.site.spreadsheets.table import Table
from quizbank.site.throttle import throttle

PAGE_SIZE = 50


@require_GET
def invitation_list(request: SignedInRequest, course_id: int) -> HttpResponse:
    course, now = taught_course(request.user, course_id), timezone.now()
    search = InvitationSearchForm(request.GET)
    found = _matching(_of(course).with_roll_numbers(), search, now).select_related("taken_by")
    page = page_of(request, found, PAGE_SIZE)
    mails = INVITATION_MAIL.messages([each.token for each in page])
    context = {
        "course": course,
        "tab": "students",
        "search": search,
        "page": page,
        "rows": [(each, each.state(now), mails.get(each.token)) for each in page],
        "total": _of(course).count(),
        "taken": _of(course).taken().count(),
        "unused": _of(course).open(now).count(),
        "expired": _of(course).expired(now).count(),
        "email_enabled": settings.EMAIL_ENABLED,
        "days": LIFETIME.days,
    }
    return render(request, "rosters/invitations.html", context)


def _matching(
    found: InvitationQuerySet, search: InvitationSearchForm, now: datetime
) -> InvitationQuerySet:
    found = {
        "": found,
        "unused": found.open(now),
        "taken": found.taken(),
        "other": found.taken().exclude(taken_by__email=F("email")),
        "dead": found.expired(now) | found.filter(revoked=True),
    }[search.chosen("show")]
    for word in search.chosen("q").split():
        listed = Q(name__icontains=word) | Q(email__icontains=word) | Q(roll_number__icontains=word)
        found = found.filter(listed | Q(taken_by__in=User.objects.matching(word)))
    return found


@require_GET
def links(request: SignedInRequest, course_id: int, ending: str) -> HttpResponseBase:
    course, now = taught_course(request.user, course_id), timezone.now()
    numbers = lines.recorded(course, "number")
    rows = (
        (each.name, each.email, each.link, each.expires_at, numbers.get(each.email))
        for each in _of(course).open(now)
    )
    headings = ["Name", "Email", "Invitation link", "Expires at (UTC)", "Roll number"]
    return table_download(Table("Invitations", headings, rows), course.name, ending, now)


@require_POST
def renew(request: SignedInRequest, course_id: int, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(_of(taught_course(request.user, course_id)), pk=invitation_id)
    invitations.renew(invitation, absolute_url(request, "/")[:-1], timezone.now())
    return _back(
        request, course_id, f"{invitation.email} has a new link. The old one no longer works."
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


def _of(course: Course) -> InvitationQuerySet:
    return Invitation.objects.filter(course=course).order_by(Lower("name"), "email")


def _back(request: HttpRequest, course_id: int, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect(reverse("rosters:invitations", args=[course_id], query=request.GET))


@login_not_required
@throttle(per_minute=CLASSROOM)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, since mail scanners open links too."""
    now = timezone.now()
    user = request.user if isinstance(request.user, User) else None
    found = Invitation.objects.select_related("course").filter(token=token).first()
    if found and user and found.taken_by_id == user.pk:
        return redirect("courses:detail", found.course_id)
    if found is None or found.state(now) != "unused":
        return _dead_link(request)
    try:
        if user and request.method == "POST":
            if not invitations.take(found, user, now):
                return _dead_link(request)
            messages.success(request, f"You have joined {found.course.name}.")
            return redirect("courses:detail", found.course_id)
        if user:
            invitations.check_may_take(found, user)
    except Refused as refusal:
        return error_page(request, "You cannot use this invitation", str(refusal), 403)
    context = {"invitation": found, "next": request.path}
    return render(request, "rosters/invitation.html", context)


def _dead_link(request: HttpRequest) -> HttpResponse:
    advice = (
        "It has been used, has expired or was replaced. If you used it, sign in and look under "
        "Courses. Otherwise ask your instructor for a new link."
    )
    return error_page(request, "This invitation no longer works", advice, 404)
