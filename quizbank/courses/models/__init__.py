from quizbank.courses.models.course import Course, Membership, MembershipQuerySet, new_join_code
from quizbank.courses.models.dates import Dates, OtherDates

__all__ = ["Course", "Dates", "Membership", "MembershipQuerySet", "OtherDates", "new_join_code"]
