"""The questions of an attempt, and answers to them that came too late."""

from django.db import models
from django.db.models.functions import Coalesce

from quizbank.answers.models import ServedVariant
from quizbank.quizzes.models.attempt import Attempt
from quizbank.quizzes.models.quiz import Item
from quizbank.site.fields import FractionField
from quizbank.site.sql.loading import QuickToLoad

# Of a `Question`: the template that marks it, which is a copy once one has corrected it.
MARKING_TEMPLATE = Coalesce("variant__rekeyed_to__template", "variant__version__template")


class Question(QuickToLoad):
    """One question of an attempt. Once it is graded, its answers are its variant's in the log."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="questions")
    position = models.PositiveSmallIntegerField()  # from 0, as this student saw it
    variant = models.OneToOneField(ServedVariant, models.CASCADE, related_name="question")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    marks = FractionField()

    score = FractionField(null=True)  # None until it is graded: see quizzes.scoring
    seconds = models.PositiveIntegerField(default=0)  # copied from the sheet when it is graded

    class Meta:
        ordering = ["position"]

    @property
    def number(self) -> int:
        return self.position + 1


class LateSaveQuerySet(models.QuerySet["LateSave"]):
    def undecided(self) -> "LateSaveQuerySet":
        return self.filter(accepted_at=None, dismissed=False)


class LateSave(models.Model):
    """An answer that arrived after its attempt had ended. It is not graded unless accepted."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="late_saves")
    position = models.PositiveSmallIntegerField()
    part = models.TextField()
    typed = models.TextField()
    made_at = models.DateTimeField()  # as the student's browser tells it, so not proof
    seconds = models.PositiveIntegerField(default=0)  # spent on the question by then
    received_at = models.DateTimeField()
    accepted_at = models.DateTimeField(null=True)
    dismissed = models.BooleanField(default=False)  # no longer flagged, but it may yet be accepted

    objects = LateSaveQuerySet.as_manager()

    class Meta:
        ordering = ["position", "part", "made_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["attempt", "position", "part", "made_at"], name="one_late_save"
            )
        ]

    @property
    def number(self) -> int:
        return self.position + 1
