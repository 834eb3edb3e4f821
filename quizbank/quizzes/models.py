from datetime import datetime, timedelta
from fractions import Fraction

from django.db import models
from django.db.models import Q
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template, Topic
from quizbank.courses.models import Course
from quizbank.quizzes.stand_ins import StandIns
from quizbank.site.fields import FractionField, QuickJSONField
from quizbank.site.sql import rows

GRACE = timedelta(seconds=10)  # after the deadline, for saves that were on their way
MOST_QUESTIONS = 100


class Scheme(models.TextChoices):
    PARTS = "parts", "Each right part earns its share of the marks"
    WHOLE = "whole", "A question earns its marks only if every part is right"
    NEGATIVE = "negative", "A wrong single choice costs a third of its marks"


class Counting(models.TextChoices):
    BEST = "best", "The best attempt counts"
    LAST = "last", "The last attempt counts"
    FIRST = "first", "The first attempt counts"


class Release(models.TextChoices):
    AT_END = "end", "As soon as the attempt ends"
    AT_CLOSE = "close", "Once the quiz has closed and everyone has finished"
    HELD = "held", "When the instructor releases them"


class Quiz(models.Model):
    """A course's quiz. An attempt copies what it needs, so all of this may be edited at any time.

    Only `counting`, releases and repairs bear on attempts that have already started.
    """

    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzes")
    title = models.CharField(max_length=120)
    instructions = models.TextField(blank=True, default="")  # plain text
    published = models.BooleanField(default=False)  # students do not see a draft
    created_at = models.DateTimeField(default=timezone.now)

    gate_mode = models.BooleanField(default=False)  # always marked by Scheme.NEGATIVE
    scheme = models.CharField(max_length=8, choices=Scheme, default=Scheme.PARTS)
    shuffled = models.BooleanField(default=True)  # the order of the questions
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)  # None: no time limit
    opens_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    attempts_allowed = models.PositiveSmallIntegerField(null=True, blank=True, default=1)
    counting = models.CharField(max_length=5, choices=Counting, default=Counting.BEST)
    show_scores = models.CharField(max_length=5, choices=Release, default=Release.AT_END)
    show_solutions = models.CharField(max_length=5, choices=Release, default=Release.AT_END)

    # What has been done since it was set, which a duplicate does not inherit.
    scores_released = models.BooleanField(default=False)  # by hand, whatever the setting
    solutions_released = models.BooleanField(default=False)
    repaired = models.BooleanField(default=False)  # spares other quizzes' grading a query
    replaced_templates = models.JSONField(default=dict)  # see quizzes.stand_ins

    @property
    def stand_ins(self) -> StandIns:
        return StandIns(self.replaced_templates)

    @property
    def scores_appear(self) -> Release:
        return Release.AT_END if self.scores_released else Release(self.show_scores)

    @property
    def solutions_appear(self) -> Release:
        return Release.AT_END if self.solutions_released else Release(self.show_solutions)

    @property
    def marked_by(self) -> Scheme:
        return Scheme.NEGATIVE if self.gate_mode else Scheme(self.scheme)

    def has_opened(self, now: datetime) -> bool:
        return self.opens_at is None or self.opens_at <= now

    def has_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and self.closes_at <= now


class Item(models.Model):
    """A line of a quiz: a named template, or else a pool of those that match every filter set."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="items")
    position = models.PositiveSmallIntegerField(default=0)
    count = models.PositiveSmallIntegerField(default=1)
    marks = FractionField(default=1)  # for each question

    template = models.ForeignKey(Template, models.PROTECT, null=True, blank=True, related_name="+")
    part = models.TextField(blank=True, default="")  # of that template, to be served alone

    topic = models.ForeignKey(Topic, models.PROTECT, null=True, blank=True, related_name="+")
    difficulty = models.PositiveSmallIntegerField(null=True, blank=True)
    tag = models.CharField(max_length=100, blank=True, default="")

    # Ids of versions that could fill it when the quiz was last checked, should none do so later.
    reserve = models.JSONField(default=list)

    class Meta:
        ordering = ["position", "pk"]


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


class Attempt(models.Model):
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
    deadline = models.DateTimeField(null=True)

    sheet = QuickJSONField()  # all that the student has saved: see quizzes.sheet
    revision = models.PositiveIntegerField(default=0)  # of two racing writes, one wins

    ended_at = models.DateTimeField(null=True)
    seconds_paused = models.FloatField(default=0)  # from each end to its reopening
    submitted = models.BooleanField(default=False)  # by the student, rather than out of time
    score = FractionField(null=True)  # None until it is graded

    scores_released = models.BooleanField(default=False)  # with verdicts, and a move in mastery
    solutions_released = models.BooleanField(default=False)  # with keys, feedback and diagnoses
    results_seen_at = models.DateTimeField(null=True)  # a part changed later is left out of mastery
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


class Question(models.Model):
    """One question of an attempt. Once it is graded, its answers are its variant's in the log."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="questions")
    position = models.PositiveSmallIntegerField()  # from 0, as this student saw it
    variant = models.OneToOneField(ServedVariant, models.CASCADE, related_name="question")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    marks = FractionField()
    parts = models.JSONField()  # by name: [its weight, whether it is a single choice]

    score = FractionField(null=True)  # None until it is graded; the override, if there is one
    override = FractionField(null=True)  # an instructor's mark, whatever the answers earn
    floor = FractionField(null=True)  # kept by a regrade that was never to lower a score
    unawarded_floor = FractionField(null=True)  # the floor, should marks to all be taken back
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
