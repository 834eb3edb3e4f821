from django.db import models
from django.utils import timezone

from quizbank.bank.models import Version
from quizbank.quizzes.models import Quiz, Scheme


class PaperSet(models.Model):
    """Papers drawn for printing. It never changes: a corrected key is worked out from it."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="paper_sets")
    drawn_at = models.DateTimeField(default=timezone.now)
    count = models.PositiveSmallIntegerField()
    repeats = models.PositiveSmallIntegerField()  # papers that are no different from an earlier one

    title = models.CharField(max_length=120)
    instructions = models.TextField()
    minutes = models.PositiveSmallIntegerField(null=True)
    scheme = models.CharField(max_length=8, choices=Scheme)
    papers = models.JSONField()  # for each question of each paper: [version's id, marks, record]

    class Meta:
        ordering = ["-pk"]


class PrintedVersion(models.Model):
    """Keeps a version that a set's papers need, even if its author deletes their account."""

    paper_set = models.ForeignKey(PaperSet, models.CASCADE, related_name="printed")
    version = models.ForeignKey(Version, models.PROTECT, related_name="+")
