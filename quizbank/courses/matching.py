"""Tying an account to its line of the roster. An address that is not proved never does that."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from quizbank.accounts.models import User
from quizbank.accounts.search import folded
from quizbank.courses.models import Course, Membership, MembershipQuerySet, RosterLine
from quizbank.courses.models.roster import Link, Proof, RosterLineQuerySet
from quizbank.courses.roles import CourseRole
from quizbank.courses.signals import places_changed

_DETAILS = ("roll_number", "section")
_MATCH = ("place", "proof", "matched_at", "invitation")
# Students whom no list vouches for, whatever has been typed on their page.
_WITHOUT_LINE = (
    Q(line=None) | Q(line__email="", line__lms_id="") | Q(line__proof=Proof.ADDRESS_ONLY)
)


def lock(course: Course) -> None:
    """Changes to one roster take turns. Call this first in their transaction."""
    Course.objects.select_for_update(no_key=True).filter(pk=course.pk).first()


@transaction.atomic
def match(
    course: Course, pairs: Iterable[tuple[RosterLine, Membership]], proof: Proof, now: datetime
) -> None:
    """Give each line to its student, in place of any that they held. Hold the lock."""
    lines = {place.pk: line for line, place in pairs}
    if not lines:
        return
    held = course.roster_lines.filter(place__in=lines)
    for earlier in held.filter(email="", lms_id=""):
        line = lines[earlier.place_id or 0]
        kept = {field: getattr(line, field) or getattr(earlier, field) for field in _DETAILS}
        course.roster_lines.filter(pk=line.pk).update(**kept)
        earlier.delete()
    _release(held)
    for place_id, line in lines.items():
        line.place_id, line.proof, line.matched_at = place_id, proof, now
        if line.invitation == Link.UNUSED:
            line.invitation = Link.TAKEN
    RosterLine.objects.save_all(lines.values(), _MATCH)
    places_changed.send(course, now=now)


@transaction.atomic
def unmatch(line: RosterLine, now: datetime) -> None:
    """The student stays in the course. A link that they used stays dead."""
    _release(RosterLine.objects.filter(pk=line.pk))
    places_changed.send(line.course, now=now)


def _release(lines: RosterLineQuerySet) -> None:
    lines.filter(invitation=Link.TAKEN).update(invitation=Link.REVOKED)
    lines.update(place=None, proof="", matched_at=None)


@transaction.atomic
def match_proved(course: Course, now: datetime, user: User | None = None) -> None:
    """Give free lines to the students, or to the one student, who proved their address."""
    lock(course)
    places = course.memberships.filter(
        _WITHOUT_LINE, role=CourseRole.STUDENT, user__email_proved=True
    )
    if user:
        places = places.filter(user=user)
    lines = list(course.roster_lines.claimable().filter(email__in=places.values("user__email")))
    if lines:
        by_address = {place.user.email: place for place in places.select_related("user")}
        match(course, [(line, by_address[line.email]) for line in lines], Proof.ADDRESS, now)


def match_everywhere(sender: User, now: datetime, **_: object) -> None:
    """Called when someone proves their address."""
    for course in Course.objects.filter(memberships__user=sender, roster_lines__email=sender.email):
        match_proved(course, now, sender)


def unconfirmed(course: Course) -> MembershipQuerySet:
    """The students of whom the instructor cannot be sure.

    That is all who hold no line by a proof, unless their address is proved and no line is free.
    """
    places = course.memberships.students().filter(_WITHOUT_LINE)
    if course.roster_lines.claimable().exists():
        return places
    return places.filter(user__email_proved=False)


def likely_lines(course: Course, places: Iterable[Membership]) -> dict[int, RosterLine]:
    """By place: the free line with the same address, or else the only one with the same name."""
    free = list(course.roster_lines.claimable())
    by_address = {line.email: line for line in free}
    by_name: dict[frozenset[str], RosterLine | None] = {}
    for line in free:
        words = _words(line.name)
        by_name[words] = None if words in by_name else line
    found = {
        place.pk: by_address.get(place.user.email) or by_name.get(_words(place.user.name))
        for place in places
    }
    return {pk: line for pk, line in found.items() if line}


def line_for(place: Membership) -> RosterLine:
    """Theirs, made now if need be, to hold what an instructor types about them."""
    return RosterLine.objects.get_or_create(place=place, defaults={"course": place.course})[0]


@transaction.atomic
def set_section(course: Course, places: MembershipQuerySet, section: str, now: datetime) -> int:
    lock(course)
    RosterLine.objects.bulk_create(
        RosterLine(course=course, place=place) for place in places.filter(line=None)
    )
    count = course.roster_lines.filter(place__in=places).update(section=section)
    places_changed.send(course, now=now)
    return count


def _words(name: str) -> frozenset[str]:
    return frozenset(folded(name).replace(",", " ").split())
