from quizbank.courses.models.course import Course, Membership, MembershipQuerySet, new_join_code
from quizbank.courses.models.dates import Dates, OtherDates
from quizbank.courses.models.roster import RosterLine
from quizbank.courses.models.staff import ClassMail, StaffInvitation

__all__ = [
    "ClassMail",
    "Course",
    "Dates",
    "Membership",
    "MembershipQuerySet",
    "OtherDates",
    "RosterLine",
    "StaffInvitation",
    "new_join_code",
]
