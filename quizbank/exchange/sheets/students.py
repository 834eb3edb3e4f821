"""Who a course's exports list: its students, each matched to their line of the roster."""

from dataclasses import dataclass

from quizbank.courses.models import Course
from quizbank.exchange.rosters import roll_numbers


@dataclass(frozen=True, slots=True)
class Listing:
    """A line of the roster."""

    name: str = ""
    email: str = ""
    roll_number: str = ""
    matched_by: str = ""


@dataclass(frozen=True, slots=True)
class Student:
    id: int | None  # None: they were invited, and have not joined
    name: str
    email: str
    status: str
    listing: Listing

    @property
    def enrolled(self) -> bool:
        return self.status == "Enrolled"


def class_list(course: Course) -> tuple[list[Student], list[Student]]:
    """Those who have joined, and those who have not, each by name.

    Anyone can sign up with any address, so a line belongs to the account that took its invitation.
    Only a line that nobody has taken is matched by its address.
    """
    numbers = roll_numbers.of_course(course)
    free = dict.fromkeys(numbers, "")  # the name on each line that is not yet matched
    taken, revoked = {}, set()
    lines = course.invitations.values_list("email", "name", "taken_by", "revoked")
    for email, name, taken_by, is_revoked in lines:
        free[email] = name
        if taken_by:
            taken[taken_by] = Listing(free.pop(email), email, numbers.get(email, ""), "Invitation")
        elif is_revoked:
            revoked.add(email)

    joined = []
    places = course.memberships.by_name()
    fields = ("user", "user__name", "user__email", "teaches", "removed_at", "left")
    for pk, name, email, teaches, removed_at, left in places.values_list(*fields):
        listing = taken.get(pk, Listing())
        if pk not in taken and email in free:
            listing = Listing(free.pop(email), email, numbers.get(email, ""), "Address only")
        if not teaches:
            status = "Left" if left else "Removed" if removed_at else "Enrolled"
            joined.append(Student(pk, name, email, status, listing))

    absent = [
        Student(
            None,
            name,
            email,
            "Invitation revoked" if email in revoked else "Not joined",
            Listing(name, email, numbers.get(email, "")),
        )
        for email, name in free.items()
    ]
    return joined, sorted(absent, key=lambda each: (each.name.lower(), each.email))
