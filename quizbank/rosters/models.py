import secrets
from datetime import datetime, timedelta

from django.db import models
from django.db.models import OuterRef, Subquery
from django.urls import reverse

from quizbank.accounts.models import User
from quizbank.courses.models import Course
from quizbank.rosters.roster import LONGEST_ROLL_NUMBER

LIFETIME = timedelta(days=30)


def new_token() -> str:
    return secrets.token_hex(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self, now: datetime) -> "InvitationQuerySet":
        return self.filter(taken_by=None, revoked=False, expires_at__gt=now)

    def expired(self, now: datetime) -> "InvitationQuerySet":
        return self.filter(taken_by=None, revoked=False, expires_at__lte=now)

    def taken(self) -> "InvitationQuerySet":
        return self.filter(taken_by__isnull=False)

    def with_roll_numbers(self) -> "InvitationQuerySet":
        theirs = RosterLine.objects.filter(course=OuterRef("course"), email=OuterRef("email"))
        return self.annotate(roll_number=Subquery(theirs.values("number")))


class Invitation(models.Model):
    """A link that gives one account the place of a student on a course's roster."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    name = models.CharField(max_length=100)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    site_url = models.TextField()  # the link is mailed with no request at hand
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    taken_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="invitations")
    taken_at = models.DateTimeField(null=True)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "email"], name="one_invitation"),
            models.UniqueConstraint(fields=["course", "taken_by"], name="one_invitation_taken"),
        ]

    @property
    def link(self) -> str:
        return self.site_url + reverse("rosters:invitation", args=[self.token])

    def state(self, now: datetime) -> str:
        if self.taken_by_id:
            return "taken"
        if self.revoked:
            return "revoked"
        return "expired" if self.expires_at <= now else "unused"


class RosterLine(models.Model):
    """What a roster gave for an address. Someone who joined by code has one with no invitation."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="roster_lines")
    email = models.EmailField()
    name = models.CharField(max_length=100, default="")  # outranks that on an invitation
    number = models.CharField(max_length=LONGEST_ROLL_NUMBER, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "email"], name="one_roster_line")]
