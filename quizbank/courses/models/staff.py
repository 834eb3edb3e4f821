import secrets
from datetime import datetime

from django.db import models
from django.urls import reverse

from quizbank.accounts.models import User
from quizbank.courses.models.course import Course
from quizbank.courses.roles import CourseRole


def new_token() -> str:
    return secrets.token_hex(16)


class StaffInvitationQuerySet(models.QuerySet["StaffInvitation"]):
    def open(self, now: datetime) -> "StaffInvitationQuerySet":
        return self.filter(expires_at__gt=now, course__archived_at=None)


class StaffInvitation(models.Model):
    """A secret link, since anyone can sign up with any address. Using it deletes it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="staff_invitations")
    email = models.EmailField()
    role = models.CharField(max_length=10, choices=CourseRole)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    site_url = models.TextField()  # the link is mailed with no request at hand
    expires_at = models.DateTimeField()
    # It goes with their account, or with their place in the course.
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")

    objects = StaffInvitationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "email"], name="one_staff_link")]

    @property
    def link(self) -> str:
        return self.site_url + reverse("courses:staff-invitation", args=[self.token])


class ClassMail(models.Model):
    """What one of the staff wrote to some of the students."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="class_mail")
    author = models.ForeignKey(User, models.CASCADE, related_name="class_mail")
    subject = models.CharField(max_length=150)
    body = models.TextField()
    written_at = models.DateTimeField()
    recipients = models.JSONField()  # "student-ID" of an account, or "line-ID" of the roster
