from quizbank.courses.models.course import Course, Membership, MembershipQuerySet, new_join_code
from quizbank.courses.models.dates import Dates, OtherDates
from quizbank.courses.models.roster import RosterLine

__all__ = [
    "Course",
    "Dates",
    "Membership",
    "MembershipQuerySet",
    "OtherDates",
    "RosterLine",
    "new_join_code",
]
