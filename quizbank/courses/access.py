from django.shortcuts import get_object_or_404

from quizbank.accounts.models import User
from quizbank.courses.models import Course, Membership


def taught_course(user: User, course_id: int) -> Course:
    """The course, if this person teaches it. To anyone else it does not exist."""
    return get_object_or_404(Course.objects.taught_by(user), pk=course_id)


def own_membership(user: User, course_id: int) -> Membership:
    """This person's present place in the course, as a student or as an instructor."""
    places = Membership.objects.filter(user=user, removed_at=None).select_related("course")
    return get_object_or_404(places if user.can_teach else places.students(), course__pk=course_id)
