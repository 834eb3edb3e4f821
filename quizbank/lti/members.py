"""An LMS's students as lines of the course's roster: one at a launch, or all from its service."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import asdict
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from quizbank.accounts.identities import email_in, is_subject, name_in
from quizbank.accounts.models import Identity, User
from quizbank.courses import enrolment, matching
from quizbank.courses.models import Course, RosterLine
from quizbank.courses.models.roster import Proof
from quizbank.courses.roles import CourseRole
from quizbank.lti import claims, targets
from quizbank.lti.claims import Member
from quizbank.lti.models import CourseLink, Platform
from quizbank.outbox.kinds import Kind, Rejected, Unwanted
from quizbank.outbox.models import Message
from quizbank.rosters.importing import MOST_LINES

_MEMBERS = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_COLUMNS = "application/vnd.ims.lis.v2.lineitemcontainer+json"


def enrol(link: CourseLink, member: Member, user: User, now: datetime) -> None:
    """Raises Refused if they were removed."""
    course = link.course
    theirs = course.roster_lines.filter(place__user=user)
    settled = theirs.filter(lms_id=member.lms_id, place__removed_at=None)
    if settled.exclude(proof=Proof.ADDRESS_ONLY).exists():
        return  # as at every launch but the first, which so takes no lock
    with transaction.atomic():
        matching.lock(course)
        place = enrolment.admit(course, user)
        if held := theirs.listed().filter(lms_id="").exclude(proof=Proof.ADDRESS_ONLY).first():
            # A file listed them first, perhaps under another address.
            course.roster_lines.filter(lms_id=member.lms_id, place=None).delete()
            if not course.roster_lines.filter(lms_id=member.lms_id).exists():
                theirs.filter(pk=held.pk).update(lms_id=member.lms_id)
        near = course.roster_lines.filter(Q(lms_id=member.lms_id) | Q(email=member.email))
        _put_on_roster(course, [member], near.listed())
        line = course.roster_lines.get(lms_id=member.lms_id)
        matching.match(course, [(line, place)], Proof.LMS, now)


def _put_on_roster(course: Course, members: Iterable[Member], known: Iterable[RosterLine]) -> None:
    """The LMS only fills blanks, so what an instructor has imported or corrected stands."""
    known = list(known)
    by_id = {line.lms_id: line for line in known if line.lms_id}
    by_address = {line.email: line for line in known if line.email}
    new: list[RosterLine] = []
    for member in members:
        line, addressed = by_id.get(member.lms_id), by_address.get(member.email)
        if line is None:
            line = addressed if addressed and not addressed.lms_id else RosterLine(course=course)
        told = asdict(member) | ({"email": ""} if addressed else {})
        blanks = {
            field: value for field, value in told.items() if value and not getattr(line, field)
        }
        for field, value in blanks.items():
            setattr(line, field, value)
        if line.email:
            by_address[line.email] = line
        if line.pk is None:
            new.append(line)
        elif blanks:
            line.save(update_fields=blanks)
    RosterLine.objects.bulk_create(new, batch_size=500)


@transaction.atomic
def ask_for_roster(link: CourseLink, now: datetime) -> None:
    CourseLink.objects.filter(pk=link.pk).update(asked_at=now, scores_due_at=now)
    for job, url in (ROSTER, link.members_url), (COLUMNS, link.columns_url):
        if url:
            job.queue_for(link.platform.destination, [str(link.pk)], now)


def _link_of(message: Message) -> CourseLink:
    link = CourseLink.objects.filter(pk=message.about, course__archived_at=None).first()
    if link is None:
        raise Unwanted
    return link


def _fetch_roster(message: Message, now: datetime) -> None:
    link = _link_of(message)
    course, students = (
        link.course,
        {each.lms_id: each for each in students_at(link.platform, link.members_url)},
    )
    with transaction.atomic():
        matching.lock(course)
        if not CourseLink.objects.filter(pk=link.pk).exists():
            raise Unwanted
        # Moodle lists its non-editing teachers as learners, and launches them as instructors.
        staff = Identity.objects.filter(user__in=course.memberships.staff().values("user"))
        for subject in staff.filter(issuer=link.platform.issuer).values_list("subject", flat=True):
            students.pop(subject, None)
        lines = list(course.roster_lines.listed())
        _put_on_roster(course, students.values(), lines)
        gone = [line for line in lines if line.lms_id and line.lms_id not in students]
        unjoined = [line.pk for line in gone if line.place_id is None]
        course.roster_lines.filter(pk__in=unjoined, invitation="").delete()
        course.roster_lines.filter(pk__in=unjoined).update(lms_id="")
        # Whoever has launched since we asked is in the LMS's course, whatever its list says.
        dropped = [line.pk for line in gone if line.matched_at and line.matched_at < now]
        CourseLink.objects.filter(pk=link.pk).update(listed_at=now, dropped=dropped)
        matching.match_proved(course, now)


def students_at(platform: Platform, url: str) -> Iterator[Member]:
    from quizbank.lti import services

    count = 0
    for page in services.pages(platform, url, claims.MEMBERS_SCOPE, _MEMBERS):
        if not isinstance(page, dict) or not isinstance(page.get("members"), list):
            raise Rejected("The LMS's answer is not a roster.")
        if (count := count + len(page["members"])) > MOST_LINES:
            raise Rejected(f"The LMS's roster has more than {MOST_LINES:,} people.")
        for each in page["members"]:
            if (
                isinstance(each, dict)
                and is_subject(each.get("user_id"))
                and each.get("status", "Active") == "Active"
                and claims.course_role(each.get("roles")) == CourseRole.STUDENT
            ):
                number = claims.roll_number(each.get("lis_person_sourcedid"))
                yield Member(each["user_id"], name_in(each), email_in(each), number)


def _fetch_columns(message: Message, _now: datetime) -> None:
    """A launch names its own column. This finds those of links that nobody has opened."""
    from quizbank.lti import services

    link = _link_of(message)
    known = set(link.columns.values_list("url", flat=True))
    for page in services.pages(link.platform, link.columns_url, claims.COLUMNS_SCOPE, _COLUMNS):
        for each in claims.listed(page):
            if isinstance(each, dict) and (url := claims.exact(each.get("id"))) not in {"", *known}:
                key = claims.exact(each.get("resourceId"))
                targets.note_column(link, url, targets.assignment_in(link.course, key))


_DAY = timedelta(days=1)
ROSTER = Kind("lms-roster", "Rosters from an LMS", lambda _: nullcontext(_fetch_roster), _DAY, True)
COLUMNS = Kind(
    "lms-columns", "Lists of an LMS's columns", lambda _: nullcontext(_fetch_columns), _DAY
)
