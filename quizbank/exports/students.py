"""Who a course's exports list: its students, each matched to their line of the roster."""

from dataclasses import dataclass

from quizbank.courses.models import Course
from quizbank.courses.roles import CourseRole
from quizbank.courses.roster import places_on_roster
from quizbank.quizzes.models import Attempt
from quizbank.rosters import lines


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
    """Those who have joined, and those who have not, each by name."""
    numbers = lines.recorded(course, "number")
    # The name on each line that is not yet matched.
    free = dict.fromkeys(numbers, "") | lines.recorded(course, "name")
    taken, revoked, waiting = set(), set(), set()
    invited = course.invitations.values_list("email", "name", "taken_by", "revoked")
    for email, name, taken_by, is_revoked in invited:
        free[email] = free.get(email) or name
        if taken_by:
            taken.add(email)
        elif is_revoked:
            revoked.add(email)
        else:
            waiting.add(email)

    joined = []
    sat = set(Attempt.objects.filter(quiz__course=course).values_list("student", flat=True))
    places = places_on_roster(course).by_name()
    fields = ("user", "user__name", "user__email", "roster_email", "role", "removed_at", "left")
    for pk, name, email, listed, role, removed_at, left in places.values_list(*fields):
        if removed_at and pk not in sat and listed in waiting:
            continue  # it may be an impostor's account, and the invited student is still to come
        listing = Listing()
        if listed in free:
            matched_by = "Invitation" if listed in taken else "Address only"
            listing = Listing(free.pop(listed), listed, numbers.get(listed, ""), matched_by)
        if role == CourseRole.STUDENT or pk in sat:
            present = "Enrolled" if role == CourseRole.STUDENT else CourseRole(role).label
            status = "Left" if left else "Removed" if removed_at else present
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
        if email not in taken
    ]
    return joined, sorted(absent, key=lambda each: (each.name.lower(), each.email))
