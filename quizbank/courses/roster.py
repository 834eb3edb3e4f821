"""Reading a course's class: roll numbers, sections, and who has yet to join."""

from dataclasses import dataclass

from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce

from quizbank.accounts import search
from quizbank.courses.models import Course, MembershipQuerySet, RosterLine
from quizbank.courses.models.roster import Link, Proof, RosterLineQuerySet
from quizbank.courses.roles import CourseRole

# The account that has left may be an impostor's, if its line has since been given a new link.
_STILL_TO_COME = Q(place=None) | Q(place__removed_at__isnull=False, invitation=Link.UNUSED)
_PROOFS = dict(Proof.choices)


@dataclass(frozen=True, slots=True)
class Listing:
    """What a student's line of the roster says."""

    name: str = ""
    email: str = ""
    roll_number: str = ""
    section: str = ""
    matched_by: str = ""


@dataclass(frozen=True, slots=True)
class Student:
    id: int | None  # of their account; None if they have not joined
    name: str
    email: str
    status: str
    listing: Listing
    known_email: str  # by which another system may be told their marks; empty if none is sure
    known_roll_number: str  # the same

    @property
    def enrolled(self) -> bool:
        return self.status == "Enrolled"

    @property
    def roll_number(self) -> str:
        return self.listing.roll_number

    @property
    def section(self) -> str:
        return self.listing.section


def sections(course: Course) -> list[str]:
    named = course.roster_lines.exclude(section="").values_list("section", flat=True)
    return sorted(named.distinct(), key=search.folded)


def section_of(course_id: int, user_id: int) -> str:
    line = RosterLine.objects.filter(place__course=course_id, place__user=user_id)
    return line.values_list("section", flat=True).first() or ""


def in_section(places: MembershipQuerySet, section: str) -> MembershipQuerySet:
    """With no section, all of them."""
    return places.filter(line__section=section) if section else places


def places_on_roster(course: Course) -> MembershipQuerySet:
    """Each with its `roll_number` and `section`, which may be empty."""
    return course.memberships.annotate(
        roll_number=Coalesce(F("line__roll_number"), Value("")),
        section=Coalesce(F("line__section"), Value("")),
    )


def matching(places: MembershipQuerySet, words: str) -> MembershipQuerySet:
    """Those with every word in a name, an address or a roll number of theirs."""
    fields = ["user__name", "user__email", "line__name", "line__email", "line__roll_number"]
    return search.matching(places, words, *fields)


def not_joined(course: Course, section: str = "") -> RosterLineQuerySet:
    """The lines of the roster that no student in the course holds."""
    lines = course.roster_lines.filter(_STILL_TO_COME).by_name()
    return lines.filter(section=section) if section else lines


def class_list(course: Course, section: str = "") -> tuple[list[Student], list[Student]]:
    """Those who have joined, and those who have not, each by name.

    The first has all who were ever students, and any of the staff who have sat a quiz.
    """
    waiting = list(not_joined(course, section))
    given_up = {line.place_id for line in waiting}
    sat = course.quizzes.filter(attempts__isnull=False).values("attempts__student")
    places = course.memberships.filter(Q(role=CourseRole.STUDENT) | Q(user__in=sat)).by_name()
    person = ["pk", "user", "user__name", "user__email", "user__email_proved"]
    standing = ["role", "removed_at", "left"]
    line = [f"line__{field}" for field in ("name", "email", "roll_number", "section", "proof")]
    joined = []
    for row in in_section(places, section).values_list(*person, *standing, *line):
        place, user, name, email, proved, role, removed_at, left, *listed = row
        listing, is_sure = Listing(), listed[-1] != Proof.ADDRESS_ONLY
        if listed[-1] is not None and place not in given_up:
            listed[-1] = _PROOFS.get(listed[-1], "")
            listing = Listing(*listed)
        present = "Enrolled" if role == CourseRole.STUDENT else CourseRole(role).label
        status = "Left" if left else "Removed" if removed_at else present
        sure = listing if is_sure else Listing()
        known_email = sure.email or (email if proved else "")
        joined.append(Student(user, name, email, status, listing, known_email, sure.roll_number))
    return joined, [_absent(line) for line in waiting]


def _absent(line: RosterLine) -> Student:
    status = "Invitation revoked" if line.invitation == Link.REVOKED else "Not joined"
    listing = Listing(line.name, line.email, line.roll_number, line.section)
    return Student(None, line.name, line.email, status, listing, line.email, line.roll_number)
