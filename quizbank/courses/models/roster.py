import secrets
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.urls import reverse

from quizbank.courses.models.course import Course, Membership

LONGEST_ROLL_NUMBER = 40
LONGEST_SECTION = 100
LINK_LIFETIME = timedelta(days=30)


class Proof(models.TextChoices):
    """Why we believe that an account is the person on a line."""

    INVITATION = "invitation", "Invitation"
    ADDRESS = "address", "Proved address"
    LMS = "lms", "LMS"
    INSTRUCTOR = "instructor", "Instructor"
    ADDRESS_ONLY = "address-only", "Address only"  # from before addresses were proved


class Link(models.TextChoices):
    """What has become of a line's invitation. An unused one may also have expired."""

    UNUSED = "unused"
    TAKEN = "taken"
    REVOKED = "revoked"


class RosterLineQuerySet(models.QuerySet["RosterLine"]):
    def listed(self) -> "RosterLineQuerySet":
        """From a file or an LMS. Any other only holds what was typed on a student's page."""
        return self.exclude(email="", lms_id="")

    def claimable(self) -> "RosterLineQuerySet":
        return self.filter(Q(place=None) | Q(proof=Proof.ADDRESS_ONLY))

    def open(self, now: datetime) -> "RosterLineQuerySet":
        return self.filter(invitation=Link.UNUSED, expires_at__gt=now)

    def expired(self, now: datetime) -> "RosterLineQuerySet":
        return self.filter(invitation=Link.UNUSED, expires_at__lte=now)

    def save_all(self, lines: Iterable[Any], fields: Collection[str]) -> None:
        """A faster `bulk_update`. Hold the roster's lock, or a deleted line could come back."""
        self.bulk_create(
            lines, 500, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )

    def by_name(self) -> "RosterLineQuerySet":
        return self.order_by(Lower("name"), "email", "pk")


class RosterLine(models.Model):
    """A student as the institution knows them, and the account that was shown to be theirs."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="roster_lines")
    name = models.CharField(max_length=100, default="")
    email = models.EmailField(default="")
    roll_number = models.CharField(max_length=LONGEST_ROLL_NUMBER, default="")
    section = models.CharField(max_length=LONGEST_SECTION, default="")
    lms_id = models.CharField(max_length=255, default="")

    place = models.OneToOneField(Membership, models.CASCADE, null=True, related_name="line")
    proof = models.CharField(max_length=12, choices=Proof, default="")
    matched_at = models.DateTimeField(null=True)

    invitation = models.CharField(max_length=7, choices=Link, default="")
    token = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001
    site_url = models.TextField(default="")  # the link is mailed with no request at hand
    expires_at = models.DateTimeField(null=True)

    objects = RosterLineQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["course", field], condition=~Q(**{field: ""}), name=f"one_line_by_{field}"
            )
            for field in ("email", "lms_id")
        ]

    @property
    def is_listed(self) -> bool:
        return bool(self.email or self.lms_id)

    @property
    def label(self) -> str:
        return " · ".join(filter(None, [self.name, self.email, self.roll_number]))

    @property
    def link(self) -> str:
        return self.site_url + reverse("rosters:invitation", args=[self.token])

    def link_state(self, now: datetime) -> str:
        expired = self.invitation == Link.UNUSED and self.expires_at and self.expires_at <= now
        return "expired" if expired else self.invitation

    def make_link(self, site_url: str, now: datetime) -> None:
        """Replaces any earlier one. The caller saves the line."""
        self.invitation, self.token = Link.UNUSED, secrets.token_hex(16)
        self.site_url, self.expires_at = site_url, now + LINK_LIFETIME
