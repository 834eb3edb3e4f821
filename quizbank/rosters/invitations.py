"""Taking, renewing and revoking invitations.

A link gives a student's place to whichever account opens it, and opens no account. So it is
safe for an instructor to hold, and of no help to someone who has only signed up with the address.
"""

from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.courses import enrolment
from quizbank.rosters import lines
from quizbank.rosters.mailing import INVITATION_MAIL
from quizbank.rosters.models import LIFETIME, Invitation, InvitationQuerySet, new_token
from quizbank.site.refusal import Refused

KEPT_AFTER_EXPIRY = timedelta(days=365)  # the gradebook lists them until the course is over
ALREADY_TAKEN_ONE = (
    "You have already used an invitation to this course. This one is someone else's."
)


def check_may_take(invitation: Invitation, user: User) -> None:
    course = invitation.course
    if course.memberships.staff().filter(user=user).exists():
        raise Refused("You teach this course. The link is unused, so pass it on.")
    enrolment.check_may_join(course, user)
    if course.invitations.filter(taken_by=user).exists():
        raise Refused(ALREADY_TAKEN_ONE)


def take(invitation: Invitation, user: User, now: datetime) -> bool:
    """False if the link was used, renewed or revoked meanwhile."""
    still_open = Invitation.objects.open(now).filter(token=invitation.token)
    try:
        with transaction.atomic():
            check_may_take(invitation, user)
            if not still_open.update(taken_by=user, taken_at=now):
                return False
            enrolment.join(invitation.course, user)
    except IntegrityError:
        raise Refused(ALREADY_TAKEN_ONE) from None
    return True


@transaction.atomic
def renew(invitation: Invitation, site_url: str, now: datetime) -> None:
    """Replace the link. Whoever took the old one stays in the course until they are removed."""
    token = new_token()
    Invitation.objects.filter(pk=invitation.pk).update(
        token=token, revoked=False, taken_by=None, taken_at=None, **_afresh(site_url, now)
    )
    INVITATION_MAIL.queue([token], now)


@transaction.atomic
def extend_expired(invitations: InvitationQuerySet, site_url: str, now: datetime) -> int:
    INVITATION_MAIL.queue(invitations.expired(now).values_list("token", flat=True), now)
    return invitations.expired(now).update(**_afresh(site_url, now))


def revoke(invitations: InvitationQuerySet) -> int:
    return invitations.filter(taken_by=None, revoked=False).update(revoked=True)


def prune(now: datetime | None = None) -> None:
    """Forget the names, addresses and roll numbers of those who never came."""
    long_ago = (now or timezone.now()) - KEPT_AFTER_EXPIRY
    Invitation.objects.filter(taken_by=None, expires_at__lt=long_ago).delete()
    lines.forget_unused()


def _afresh(site_url: str, now: datetime) -> dict[str, object]:
    return {"site_url": site_url, "expires_at": now + LIFETIME}
