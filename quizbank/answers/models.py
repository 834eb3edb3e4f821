from django.db import models
from django.db.models import Q

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.bank.models import Template, Topic, Version
from quizbank.bank.versions import Published, published
from quizbank.courses.models import Course
from quizbank.site.fields import QuickJSONField


class ServedVariant(models.Model):
    """A question as one student was given it: its samples, option order and keys."""

    student = models.ForeignKey(User, models.CASCADE, related_name="variants")
    version = models.ForeignKey(Version, models.PROTECT, related_name="+")
    record = QuickJSONField()
    served_at = models.DateTimeField()

    # A quiz decides when its variants may be seen, so practice pages never open them.
    in_quiz = models.BooleanField(default=False)
    course = models.ForeignKey(Course, models.PROTECT, null=True, related_name="+")

    # Null until a repair. `version` and `record` then hold what the variant is marked by.
    original = QuickJSONField(null=True)  # [version id, record], as it was served
    awarded = models.JSONField(null=True)  # names of the parts whose marks were given to all

    # Practice only.
    reason = models.CharField(max_length=20, default="")  # why it was picked
    stays_in_topic = models.BooleanField(default=False)
    series = models.CharField(max_length=30, null=True)  # noqa: DJ001 - see practice.series
    place = models.PositiveSmallIntegerField(default=0)  # in that series, from 1
    hints_taken = models.PositiveSmallIntegerField(default=0)
    finished = models.BooleanField(default=False)
    revision = models.PositiveSmallIntegerField(default=0)  # of two racing requests, one wins

    class Meta:
        indexes = [
            models.Index(
                fields=["series", "student"], condition=Q(series__isnull=False), name="in_series"
            )
        ]

    @property
    def published(self) -> Published:
        return published(self.version_id)

    def reopen(self) -> engine.Variant:
        return engine.reopen(self.published.template, self.record)

    def as_served(self) -> engine.Variant:
        """What the student was shown, whatever has been repaired since."""
        version_id, record = self.original or (self.version_id, self.record)
        return engine.reopen(published(version_id).template, record)

    def status_of(self, mark: engine.Mark) -> str:
        return Status.AWARDED if mark.part in (self.awarded or ()) else mark.status


class Status(models.TextChoices):
    CORRECT = "correct", "Correct"
    FOLLOW_THROUGH = "follow_through", "Right from your earlier answer"
    INCORRECT = "incorrect", "Incorrect"
    INVALID = "invalid", "Could not be read"
    BLANK = "blank", "Not answered"
    AWARDED = "awarded", "Marks given to all"  # it says nothing of what the student knows


class AnswerQuerySet(models.QuerySet["Answer"]):
    def current(self) -> "AnswerQuerySet":
        return self.filter(replaced=False)


class Answer(models.Model):
    """The log: one row for each try at a part. A regrade adds a row and flags the old one."""

    variant = models.ForeignKey(ServedVariant, models.CASCADE, related_name="answers")
    student = models.ForeignKey(User, models.CASCADE, related_name="answers")
    template = models.ForeignKey(Template, models.PROTECT, related_name="+")
    topic = models.ForeignKey(Topic, models.PROTECT, related_name="+", db_index=False)
    part = models.TextField()
    try_number = models.PositiveSmallIntegerField(default=1)
    typed = models.TextField()
    answered_at = models.DateTimeField()
    guess_chance = models.FloatField(default=0)

    status = models.CharField(max_length=14, choices=Status)
    value = models.TextField(default="")  # what was read, in one spelling, for the dashboards
    diagnosis = models.TextField(default="")
    reveals_key = models.BooleanField(default=False)
    replaced = models.BooleanField(default=False)

    # Set once, when the answer takes effect on mastery. Retries and hinted tries never do.
    step = models.PositiveIntegerField(null=True)  # its place in the student's history
    evidence = QuickJSONField(null=True)  # see answers.evidence
    effective_at = models.DateTimeField(null=True)

    # Derived.
    score = models.FloatField(null=True)  # the student's score in the topic afterwards
    awaits_fold = models.BooleanField(default=False)  # its evidence is not yet in the shared terms

    objects = AnswerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["variant", "part", "try_number"],
                condition=Q(replaced=False),
                name="one_answer_a_try",
            )
        ]
        indexes = [
            models.Index(fields=["id"], condition=Q(awaits_fold=True), name="awaiting_fold"),
            models.Index(fields=["student"], condition=Q(replaced=True), name="replaced_answers"),
        ]


class Mastery(models.Model):
    """A student's `grading.mastery.Learner`. It can be rebuilt from their answers."""

    student = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="mastery")
    state = QuickJSONField()
    struggles = QuickJSONField(default=list)  # see answers.struggles
    steps = models.PositiveIntegerField(default=0)
    replays = models.PositiveIntegerField(default=0)  # tells readers that old scores may have moved


class SharedTerm(models.Model):
    """How easy one topic, or one part of one template, has proved for all students."""

    key = models.TextField(primary_key=True)
    mean = models.FloatField()
    variance = models.FloatField()
