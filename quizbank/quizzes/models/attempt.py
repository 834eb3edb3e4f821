"""One student's sitting of a quiz."""

from datetime import datetime, timedelta
from fractions import Fraction

from django.db import models
from django.db.models import Q

from quizbank.accounts.models import User
from quizbank.quizzes.models.quiz import Quiz, Scheme
from quizbank.site.fields import FractionField, QuickJSONField
from quizbank.site.sql import rows
from quizbank.site.sql.loading import QuickToLoad

GRACE = timedelta(seconds=10)  # after the deadline, for saves that were on their way


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def without_previews(self) -> "AttemptQuerySet":
        return self.filter(preview_of=None)

    def self_made(self) -> "AttemptQuerySet":
        return self.filter(quiz=None, preview_of=None)

    def graded(self) -> "AttemptQuerySet":
        return self.filter(score__isnull=False)

    def running(self, now: datetime) -> "AttemptQuerySet":
        """Those that still take saves."""
        return self.filter(Q(deadline=None) | Q(deadline__gte=now - GRACE), ended_at=None)

    def awaiting_grades(self, now: datetime) -> "AttemptQuerySet":
        return self.filter(Q(ended_at__isnull=False) | Q(deadline__lt=now - GRACE), score=None)


class Attempt(QuickToLoad):
    """One sitting: of a course's quiz, of a student's own practice quiz, or of a preview.

    It runs, ends, is graded and is released, in that order. A preview has no `quiz`, so
    `quiz.attempts` never holds one.
    """

    student = models.ForeignKey(User, models.CASCADE, related_name="attempts")
    quiz = models.ForeignKey(Quiz, models.PROTECT, null=True, related_name="attempts")
    preview_of = models.ForeignKey(Quiz, models.CASCADE, null=True, related_name="previews")
    number = models.PositiveIntegerField(default=1)

    title = models.CharField(max_length=120)
    gate_mode = models.BooleanField(default=False)
    scheme = models.CharField(max_length=8, choices=Scheme, default=Scheme.PARTS)
    out_of = FractionField()

    started_at = models.DateTimeField()
    minutes = models.PositiveSmallIntegerField(null=True)  # the time limit, as it was at the start
    time_factor = FractionField(default=1)  # the student's, as it was at the start
    seconds_queued = models.PositiveIntegerField(default=0)  # by its start, and given back
    extension = models.PositiveIntegerField(default=0)  # in minutes
    reopened_until = models.DateTimeField(null=True)
    stopped_at = models.DateTimeField(null=True)  # by an instructor, or by leaving the course
    deadline = models.DateTimeField(null=True)  # derived from those: see quizzes.deadlines

    browsers = QuickJSONField(default=list)  # a token for each that has opened the paper
    times_left = models.PositiveIntegerField(default=0)  # an exam's page, as the browser tells it

    sheet = QuickJSONField()  # all that the student has saved: see quizzes.sheet
    revision = models.PositiveIntegerField(default=0)  # of two racing writes, one wins

    ended_at = models.DateTimeField(null=True)
    seconds_paused = models.FloatField(default=0)  # from each end to its reopening
    submitted = models.BooleanField(default=False)  # by the student, rather than out of time
    score = FractionField(null=True)  # None until it is graded

    scores_released = models.BooleanField(default=False)  # with verdicts, and a move in mastery
    solutions_released = models.BooleanField(default=False)  # with keys, feedback and diagnoses
    released_at = models.DateTimeField(null=True)  # of its first score; a reopening keeps it
    released_sheet = QuickJSONField(null=True)  # the sheet as it was then, if it has changed since
    awaits_mastery = models.BooleanField(default=False)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["quiz", "student", "number"], name="one_attempt"),
            models.UniqueConstraint(
                fields=["quiz", "student"], condition=Q(ended_at=None), name="one_open_attempt"
            ),
            models.UniqueConstraint(
                fields=["student"],
                condition=Q(quiz=None, preview_of=None, ended_at=None),
                name="one_open_practice_quiz",
            ),
        ]
        indexes = [
            models.Index(fields=["deadline"], condition=Q(score=None), name="ungraded"),
            models.Index(fields=["quiz"], condition=Q(solutions_released=False), name="withheld"),
            models.Index(
                fields=["id"],
                condition=Q(awaits_mastery=True, scores_released=True),
                name="awaiting_mastery",
            ),
        ]

    @property
    def is_preview(self) -> bool:
        return self.preview_of_id is not None

    @property
    def share(self) -> Fraction | None:
        """The score as a fraction of the marks on offer. Negative marking can take it below 0."""
        return None if self.score is None else self.score / self.out_of

    def is_running(self, now: datetime) -> bool:
        return self.ended_at is None and (self.deadline is None or now <= self.deadline + GRACE)

    def claim(self, **changes: object) -> bool:
        """Write these changes, unless someone else has written since this copy was read."""
        return rows.claim(self, **changes)
