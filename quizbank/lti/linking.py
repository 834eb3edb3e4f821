"""Which course a launch opens, and the place in it that its person gets."""

from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from quizbank.accounts.models import User
from quizbank.accounts.roles import let_teach
from quizbank.courses import enrolment, staff
from quizbank.courses.enrolment import REMOVED
from quizbank.courses.models import Course, Membership
from quizbank.courses.roles import Can, CourseRole
from quizbank.lti import members, targets
from quizbank.lti.claims import Message
from quizbank.lti.models import CourseLink, Platform
from quizbank.outbox.kinds import Delayed, Rejected, Unavailable
from quizbank.site.refusal import Refused

ROSTER_LASTS = timedelta(hours=1)  # after which the next launch asks for it again


def link_of(platform: Platform, message: Message) -> CourseLink | None:
    found = platform.links.filter(deployment=message.deployment, context_id=message.context_id)
    return found.select_related("course").first()


def only_assists(platform: Platform, message: Message) -> bool:
    """Moodle launches a non-editing teacher as an instructor, but lists them as a learner.

    It lets only an editing teacher choose content, so that needs no check.
    """
    is_in_doubt = message.from_moodle and message.members_url and not message.is_choosing
    if message.role != CourseRole.INSTRUCTOR or not is_in_doubt:
        return False
    subject, link = message.arrival.subject, link_of(platform, message)
    theirs = Q(user__identities__issuer=platform.issuer, user__identities__subject=subject)
    if link and link.course.memberships.instructors().filter(theirs).exists():
        return False
    try:
        learners = members.students_at(platform, message.members_url)
        return any(each.lms_id == subject for each in learners)
    except (Delayed, Rejected, Unavailable):
        return True  # a later launch can raise their role, and none can lower it


def linkable(user: User) -> QuerySet[Course]:
    return Course.objects.allowing(user, Can.EDIT).filter(lms=None).order_by("-created_at")


def make_link(
    platform: Platform, message: Message, user: User, course: Course | None, now: datetime
) -> CourseLink:
    """For an instructor of the LMS's course. With no course, they get a new one."""
    try:
        with transaction.atomic():
            let_teach(user)
            return platform.links.create(
                deployment=message.deployment,
                context_id=message.context_id,
                title=message.title,
                course=course or enrolment.create_course(message.title, user),
                scores_due_at=now,
            )
    except IntegrityError:  # a colleague, or another tab, was quicker
        if link := link_of(platform, message):
            return link
        raise Refused("That course has just been linked to another.") from None


@transaction.atomic
def unlink(link: CourseLink) -> None:
    """Those who have joined stay, with their roll numbers and their work."""
    lines = link.course.roster_lines.exclude(lms_id="")
    lines.filter(place=None, invitation="").delete()
    lines.update(lms_id="")
    link.delete()


def admit(link: CourseLink, message: Message, user: User, now: datetime) -> Membership:
    """Raises Refused. A launch can raise someone's role, but it never undoes a removal."""
    course = link.course
    place = course.memberships.filter(user=user).first()
    is_in = place is not None and place.removed_at is None
    if place and place.removed_at and not place.left and message.role != CourseRole.STUDENT:
        raise Refused(REMOVED)
    if course.archived_at:
        if place and is_in:
            return place
        raise Refused("This course has ended.")
    if message.role is None and not is_in:
        raise Refused(f"{link.platform.name} does not list you as a student or a teacher of it.")
    ranks = CourseRole.values
    if message.role and ranks.index(message.role) > ranks.index(place.role if place else "student"):
        staff.appoint(course, user, message.role, now)
        link.asked_at = None  # its roster may have listed them as a student
    elif message.role == CourseRole.STUDENT and not (place and is_in and place.is_staff):
        members.enrol(link, message.member, user, now)
    _note_services(link, message, now)
    return course.memberships.get(user=user)


def _note_services(link: CourseLink, message: Message, now: datetime) -> None:
    named = {name: getattr(message, name) for name in ("members_url", "columns_url")}
    changed = {name: url for name, url in named.items() if url and url != getattr(link, name)}
    if changed:
        CourseLink.objects.filter(pk=link.pk).update(**changed)
        link.refresh_from_db()
    if changed or link.asked_at is None or link.asked_at < now - ROSTER_LASTS:
        members.ask_for_roster(link, now)
    if message.column_url and not message.is_choosing:
        assignment = targets.assignment_in(link.course, message.target)
        targets.note_column(link, message.column_url, assignment)
