"""Taking, renewing and revoking the links of a roster's lines.

A link gives a student's place to whichever account opens it, and opens no account. So it is
safe for an instructor to hold, and of no help to someone who has only signed up with the address.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.courses import enrolment, matching
from quizbank.courses.models import RosterLine
from quizbank.courses.models.roster import LINK_LIFETIME, Link, Proof, RosterLineQuerySet
from quizbank.rosters.mailing import mail_links
from quizbank.site.refusal import Refused

KEPT_AFTER_EXPIRY = timedelta(days=365)  # the gradebook lists them until the course is over


def check_may_take(line: RosterLine, user: User) -> None:
    course = line.course
    if course.memberships.staff().filter(user=user).exists():
        raise Refused("You teach this course. The link is unused, so pass it on.")
    enrolment.check_may_join(course, user)
    held = course.roster_lines.listed().filter(place__user=user).exclude(pk=line.pk)
    if held.exclude(proof=Proof.ADDRESS_ONLY).exists():
        raise Refused("You are already on this course's roster. This link is someone else's.")


@transaction.atomic
def take(line: RosterLine, user: User, now: datetime) -> bool:
    """False if the link was used, renewed or revoked meanwhile."""
    course = line.course
    matching.lock(course)
    check_may_take(line, user)
    still_open = RosterLine.objects.open(now).filter(token=line.token).first()
    if still_open is None:
        return False
    place = enrolment.admit(course, user)
    matching.match(course, [(still_open, place)], Proof.INVITATION, now)
    return True


@transaction.atomic
def renew(line: RosterLine, site_url: str, now: datetime) -> None:
    """Whoever holds the line keeps it until someone takes the new link."""
    line.make_link(site_url, now)
    line.save(update_fields=["invitation", "token", "site_url", "expires_at"])
    mail_links([line], now)


@transaction.atomic
def extend_expired(lines: RosterLineQuerySet, site_url: str, now: datetime) -> int:
    expired = list(lines.expired(now))
    lines.expired(now).update(site_url=site_url, expires_at=now + LINK_LIFETIME)
    mail_links(expired, now)
    return len(expired)


def revoke(lines: RosterLineQuerySet) -> int:
    return lines.filter(invitation=Link.UNUSED).update(invitation=Link.REVOKED)


def prune(now: datetime | None = None) -> None:
    """Forget the names, addresses and roll numbers of those who never came."""
    long_ago = (now or timezone.now()) - KEPT_AFTER_EXPIRY
    RosterLine.objects.filter(place=None, expires_at__lt=long_ago).delete()
