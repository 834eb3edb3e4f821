"""Matching a course's people to its roster, whose lines and invitations `rosters` writes."""

from django.db.models import Case, Exists, OuterRef, Q, Subquery, When
from django.db.models.functions import Coalesce

from quizbank.accounts.models import User
from quizbank.courses.models import Course, MembershipQuerySet


def places_on_roster(course: Course) -> MembershipQuerySet:
    """Each with its `roster_email` and `roll_number`, which may be None.

    Anyone can sign up with any address, so a line belongs to the account that took its invitation.
    Only a line that nobody has taken is matched by its address.
    """
    theirs = course.invitations.filter(taken_by=OuterRef("user")).values("email")
    is_taken = Exists(course.invitations.taken().filter(email=OuterRef("user__email")))
    line = course.roster_lines.filter(email=OuterRef("roster_email"))
    return course.memberships.annotate(
        roster_email=Coalesce(Subquery(theirs), Case(When(~is_taken, then="user__email"))),
        roll_number=Subquery(line.values("number")),
    )


def matching(places: MembershipQuerySet, search: str) -> MembershipQuerySet:
    """Those with every word of the search in their name, address or roll number."""
    for word in search.split():
        places = places.filter(
            Q(user__in=User.objects.matching(word)) | Q(roll_number__icontains=word)
        )
    return places
