from fractions import Fraction

from django.db import models
from django.db.models import Q

from quizbank.accounts.models import Role, User
from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template, Version
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes.models import Quiz
from quizbank.site.fields import FractionField, QuickJSONField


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


class Repair(models.Model):
    """The log of repairs: who did what, where and why."""

    token = models.UUIDField(unique=True)  # of the preview, which can be applied only once
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    applied_at = models.DateTimeField()
    reason = models.TextField()

    template = models.ForeignKey(Template, models.PROTECT, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="repairs")
    description = models.TextField()  # what was done and to what, in the preview's words
    reach = models.TextField()
    never_lower = models.BooleanField()

    # It holds for whatever is graded in these quizzes later: see regrading.standing.
    quizzes = models.ManyToManyField(Quiz, related_name="repairs")
    last_variant = models.BigIntegerField()  # any with a higher id was served afterwards

    # The remedy's `kind`, and such of these fields as that kind has.
    kind = models.CharField(max_length=10)
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    part = models.TextField(default="")
    tolerance = FractionField(null=True)
    marks = FractionField(null=True)


class Repaired(models.Model):
    """What a repair replaced in one variant. The answers that it replaced stay in the log."""

    repair = models.ForeignKey(Repair, models.CASCADE, related_name="repaired", db_index=False)
    variant = models.ForeignKey(ServedVariant, models.CASCADE, related_name="repairs")
    old_version = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    old_record = QuickJSONField()
    old_score = FractionField(null=True)  # None in practice, and in an attempt under way
    new_score = FractionField(null=True)
    spared_from = FractionField(null=True)  # what the mark would have fallen to, if it was kept
    before_release = models.BooleanField(default=False)  # so the student never saw the old score

    class Meta:
        constraints = [models.UniqueConstraint(fields=["repair", "variant"], name="repaired_once")]

    @property
    def gain(self) -> Fraction:
        return (self.new_score or Fraction(0)) - (self.old_score or 0)
