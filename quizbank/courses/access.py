"""The one permission check for a course's staff. To anyone else the course does not exist."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from quizbank.accounts.models import User
from quizbank.courses.models import Course, Membership, MembershipQuerySet
from quizbank.courses.roles import GRANTED, Can

ARCHIVED = "This course is archived, so nothing in it can change. Its Settings can reopen it."


def taught_course(user: User, course_id: int | None, can: Can = Can.EDIT) -> Course:
    """The course, if this person may do that in it. Its `may` tells a page what to offer."""
    place = get_object_or_404(_places_of(user).staff(), course__pk=course_id)
    course = _course_of(place)
    if can not in GRANTED[place.role]:
        who = "owner" if can == Can.HAND_OVER else "instructors"
        raise PermissionDenied(f"It is for the course's {who}.")
    if can not in course.may:
        raise PermissionDenied(ARCHIVED)
    return course


def on_post(request: HttpRequest, can: Can, *, otherwise: Can = Can.VIEW) -> Can:
    """For a page that more people may read than may send its form."""
    return can if request.method == "POST" else otherwise


def own_membership(user: User, course_id: int) -> Membership:
    """This person's present place in the course, as a student or on its staff."""
    place = get_object_or_404(_places_of(user), course__pk=course_id)
    _course_of(place)
    return place


def _places_of(user: User) -> MembershipQuerySet:
    return Membership.objects.held_by(user).select_related("course")


def _course_of(place: Membership) -> Course:
    place.course.may = place.abilities
    return place.course
