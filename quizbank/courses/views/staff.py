"""The staff on a course's Settings tab, and the page that an invited colleague opens."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.admission import invites
from quizbank.accounts.models import User
from quizbank.accounts.proving import prove_if_mailed
from quizbank.courses import staff
from quizbank.courses.access import taught_course
from quizbank.courses.forms import StaffForm
from quizbank.courses.models import StaffInvitation
from quizbank.courses.roles import Can
from quizbank.courses.views.course import settings_page
from quizbank.site.addresses import absolute_url
from quizbank.site.http import error_page, reporting_refusal
from quizbank.site.refusal import Refused
from quizbank.site.throttle import throttle


@require_POST
def add(request: SignedInRequest, course_id: int) -> HttpResponse:
    course, form = taught_course(request.user, course_id), StaffForm(request.POST)
    if not form.is_valid():
        return settings_page(request, course, staff_form=form)
    email, role, now = form.cleaned_data["email"], form.cleaned_data["role"], timezone.now()
    with reporting_refusal(request):
        if known := staff.known_account(course, email):
            staff.appoint(course, known, role, now)
            messages.success(request, f"{known.name} is an {role} in this course.")
            return redirect(
                "courses:detail" if known == request.user else "courses:settings", course.pk
            )
        staff.invite(course, request.user, email, role, absolute_url(request, "/").rstrip("/"), now)
        how = "It will be emailed to them." if settings.EMAIL_ENABLED else "Send it to them."
        messages.success(request, f"The link for {email} is below. {how}")
    return redirect("courses:settings", course.pk)


@require_POST
def withdraw(request: SignedInRequest, course_id: int, invitation_id: int) -> HttpResponse:
    taught_course(request.user, course_id).staff_invitations.filter(pk=invitation_id).delete()
    messages.success(request, "The invitation is withdrawn, and its link no longer works.")
    return redirect("courses:settings", course_id)


@require_POST
def remove(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    """Anyone but the owner may step down."""
    is_own = user_id == request.user.pk
    course = taught_course(request.user, course_id, Can.ASSIST if is_own else Can.EDIT)
    person = get_object_or_404(course.memberships.staff(), user__pk=user_id).user
    with reporting_refusal(request):
        staff.remove(course, person, timezone.now())
        messages.success(request, f"{person.name} no longer teaches {course.name}.")
        if is_own:
            return redirect("courses:list")
    return redirect("courses:settings", course.pk)


@require_POST
def hand_over(request: SignedInRequest, course_id: int, user_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.HAND_OVER)
    heir = get_object_or_404(course.memberships.staff(), user__pk=user_id).user
    with reporting_refusal(request):
        staff.hand_over(course, request.user, heir)
        messages.success(request, f"{heir.name} owns this course. You are one of its instructors.")
    return redirect("courses:settings", course.pk)


def _invited_address(token: str) -> str:
    found = StaffInvitation.objects.open(timezone.now()).filter(token=token).first()
    return found.email if found else ""


@invites(_invited_address)
@login_not_required
@throttle(per_minute=60)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, since mail scanners open links too."""
    now = timezone.now()
    found = StaffInvitation.objects.open(now).select_related("course").filter(token=token).first()
    if found and not (request.method == "POST" and isinstance(request.user, User)):
        context = {"invitation": found, "next": request.get_full_path()}
        return render(request, "courses/staff_invitation.html", context)
    try:
        if found and isinstance(request.user, User) and staff.accept(found, request.user, now):
            prove_if_mailed(request.user, request.get_full_path(), now)
            messages.success(request, f"You are an {found.role} in {found.course.name}.")
            return redirect("courses:detail", found.course_id)
    except Refused as refusal:
        return error_page(request, "You cannot use this invitation", str(refusal), 403)
    advice = "It has been used, has expired or was withdrawn. If you used it, look under Courses."
    return error_page(request, "This invitation no longer works", advice, 404)
