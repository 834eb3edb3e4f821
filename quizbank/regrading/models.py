from fractions import Fraction

from django.db import models
from django.db.models import Q

from quizbank.accounts.models import Role, User
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.site.fields import FractionField


class ReportQuerySet(models.QuerySet["Report"]):
    def handled_by(self, user: User) -> "ReportQuerySet":
        theirs = Q(course__in=Course.objects.allowing(user, Can.VIEW))
        if user.can_teach:
            theirs |= Q(owner=user)
        if user.is_administrator:
            theirs |= Q(course=None) & (Q(owner=None) | Q(owner__role=Role.STUDENT))
        return self.filter(theirs)

    def waiting(self) -> "ReportQuerySet":
        return self.filter(replied_at=None)

    def for_lists(self) -> "ReportQuerySet":
        attempt, version = "variant__question__attempt", "variant__version"
        return self.select_related(attempt, version, "student", "course", "replied_by").defer(
            f"{attempt}__sheet", f"{version}__source"
        )

    def with_open_replies(self) -> "ReportQuerySet":
        """A reply may well state the key, so it waits for a quiz's solutions unless sent early."""
        return self.filter(
            Q(reply_is_early=True)
            | Q(variant__in_quiz=False)
            | Q(variant__question__attempt__solutions_released=True),
            replied_at__isnull=False,
        )


class Report(models.Model):
    """A student's word that something is wrong with a question, and the reply."""

    student = models.ForeignKey(User, models.CASCADE, related_name="reports")
    variant = models.ForeignKey(ServedVariant, models.CASCADE, related_name="reports")
    message = models.TextField()
    sent_at = models.DateTimeField()

    # Who handles it: the course's instructors, or else the owner, or else the administrators.
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="reports")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    reply = models.TextField(default="")
    reply_is_early = models.BooleanField(default=False)
    replied_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    replied_at = models.DateTimeField(null=True)
    reply_read = models.BooleanField(default=False)

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["variant"], condition=Q(replied_at=None), name="one_waiting_report"
            )
        ]

    @property
    def sender(self) -> str:
        """A shared template's owner does not teach the student, so is not told who it is."""
        return "A student" if self.owner_id else self.student.name


class Regraded(models.Model):
    """The log: what one ruling did to one variant at the time."""

    ruling = models.ForeignKey(Ruling, models.CASCADE, related_name="regraded", db_index=False)
    variant = models.ForeignKey(ServedVariant, models.CASCADE, related_name="regraded")
    old_score = FractionField(null=True)  # None in practice, and in an attempt under way
    new_score = FractionField(null=True)
    spared_from = FractionField(null=True)  # what the mark would have fallen to, if it was kept
    before_release = models.BooleanField(default=False)  # so the student never saw the old score

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruling", "variant"], name="regraded_once")]

    @property
    def gain(self) -> Fraction:
        return (self.new_score or Fraction(0)) - (self.old_score or 0)
