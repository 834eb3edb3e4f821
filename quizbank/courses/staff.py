"""Who teaches a course. It has one owner, whom nobody can remove."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string

from quizbank.accounts.models import Role, User
from quizbank.accounts.proving import as_mailed
from quizbank.accounts.roles import let_teach
from quizbank.courses.models import Course, Membership, StaffInvitation
from quizbank.courses.models.staff import new_token
from quizbank.courses.roles import CourseRole
from quizbank.courses.signals import places_changed
from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Message
from quizbank.site.refusal import Refused

LINK_LIFETIME = timedelta(days=14)
MOST_INVITATIONS = 50


def _write(message: Message, now: datetime) -> Letter | None:
    invitation = StaffInvitation.objects.open(now).filter(token=message.about).first()
    if invitation is None:
        return None
    context = {"invitation": invitation, "link": as_mailed(invitation.link, invitation.email)}
    body = render_to_string("courses/staff_invitation.txt", context)
    return Letter(invitation.email, "Your invitation to teach on a Quizbank course", body)


STAFF_MAIL = Mail("staff", "Staff invitations", _write, most_a_day=3, lifetime=LINK_LIFETIME)


def known_account(course: Course, email: str) -> User | None:
    """One that needs no link: it has proved its address, or is vouched for, or is staff here."""
    vouched_for = Q(role=Role.ADMINISTRATOR) | Q(role=Role.INSTRUCTOR, promoted_by_a_course=False)
    trusted = vouched_for | Q(pk__in=course.memberships.staff().values("user"))
    return User.objects.filter(Q(email_proved=True) | trusted, email=email).first()


def appoint(course: Course, user: User, role: str, now: datetime) -> None:
    """Give them this role, in place of any other but the owner's."""
    with transaction.atomic():
        places = Membership.objects.select_for_update()
        place, is_new = places.get_or_create(course=course, user=user)
        if place.role == CourseRole.OWNER:
            raise Refused(f"{user.name} owns this course, and can hand it over.")
        was_student = not is_new and not place.is_staff
        if is_new or place.removed_at or place.role != role:
            # Nobody has asked them, so being added must not open their templates to the others.
            place.role, place.removed_at, place.left, place.shares_templates = (
                role,
                None,
                False,
                False,
            )
            place.save()
        if role == CourseRole.INSTRUCTOR:  # who needs the bank to set work
            let_teach(user)
        else:
            course.staff_invitations.filter(invited_by=user).delete()
    if was_student:
        places_changed.send(course, now=now)


@transaction.atomic
def invite(course: Course, by: User, email: str, role: str, site_url: str, now: datetime) -> None:
    """Inviting an address again replaces its link."""
    if course.staff_invitations.exclude(email=email).count() >= MOST_INVITATIONS:
        raise Refused(f"{MOST_INVITATIONS} invitations are waiting. Withdraw some first.")
    link = {"token": new_token(), "site_url": site_url, "expires_at": now + LINK_LIFETIME}
    invitation, _ = course.staff_invitations.update_or_create(
        email=email, defaults={"role": role, "invited_by": by, **link}
    )
    STAFF_MAIL.queue([invitation.token], now)


@transaction.atomic
def accept(invitation: StaffInvitation, user: User, now: datetime) -> bool:
    """False if the link has just been used."""
    unused = StaffInvitation.objects.filter(token=invitation.token)
    if not unused.select_for_update().first():
        return False
    appoint(invitation.course, user, invitation.role, now)
    unused.delete()
    return True


def share_templates(course: Course, user: User) -> None:
    course.memberships.instructors().filter(user=user).update(shares_templates=True)


@transaction.atomic
def remove(course: Course, user: User, now: datetime) -> None:
    place = course.memberships.staff().filter(user=user)
    if not place.exclude(role=CourseRole.OWNER).update(removed_at=now):
        raise Refused("Nobody can remove the course's owner, who can hand the course over first.")
    course.staff_invitations.filter(invited_by=user).delete()


@transaction.atomic
def hand_over(course: Course, owner: User, heir: User) -> None:
    """The owner stays as an instructor."""
    list(course.memberships.filter(user=heir).select_for_update())  # who may be stepping down
    owning = course.memberships.filter(user=owner, role=CourseRole.OWNER)
    inheriting = course.memberships.teaching().filter(user=heir).exclude(user=owner)
    if not (owning.update(role=CourseRole.INSTRUCTOR) and inheriting.update(role=CourseRole.OWNER)):
        raise Refused("Only its owner can hand a course over, and only to one of its instructors.")


def find_an_owner(course: Course, *, without: User) -> None:
    """When its owner's account goes, a course passes to its longest-serving instructor."""
    heir = course.memberships.teaching().exclude(user=without).order_by("joined_at", "pk").first()
    if heir and course.memberships.filter(user=without, role=CourseRole.OWNER).exists():
        hand_over(course, without, heir.user)
