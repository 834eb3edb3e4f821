from quizbank.courses.models.course import Course, Membership, MembershipQuerySet, new_join_code

__all__ = ["Course", "Membership", "MembershipQuerySet", "new_join_code"]
