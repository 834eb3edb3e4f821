from collections.abc import Callable, Sequence
from functools import lru_cache

from django.db import models
from django.db.models import Q

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.answers.keys import Keys, keys_of
from quizbank.answers.marks import Check
from quizbank.answers.rulings import Kind, Served, reaching
from quizbank.answers.worth import Status as Status
from quizbank.bank.models import Template, Topic, Version
from quizbank.bank.versions import Published, published
from quizbank.courses.models import Course
from quizbank.site.fields import FractionField, QuickJSONField
from quizbank.site.memo import fresh_for
from quizbank.site.sql.loading import QuickToLoad


class Ruling(models.Model):
    """An instructor's decision on how a question is marked. Once saved, it never changes.

    It reaches the variants that list it. It also holds for all that are served later in the quizzes
    that list it, and in its course's homework if it says so.
    """

    kind = models.CharField(max_length=10, choices=Kind)
    template = models.ForeignKey(Template, models.PROTECT, related_name="+")
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="rulings")
    holds_in_homework = models.BooleanField(default=False)
    variant = models.ForeignKey("ServedVariant", models.CASCADE, null=True, related_name="+")
    never_lower = models.BooleanField(default=False)

    # Such of these as its kind needs: see answers.keys.
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    part = models.TextField(default="")
    tolerance = FractionField(null=True)
    spelling = models.TextField(default="")
    spelling_of = models.TextField(default="")  # the key that it spells, where keys differ by draw
    marks = FractionField(null=True)
    verdicts = models.JSONField(default=dict)
    revokes = models.JSONField(default=list)  # ids of earlier rulings

    token = models.UUIDField(unique=True, null=True)  # of the preview, which is applied only once
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField()
    reason = models.TextField(default="")
    description = models.TextField(default="")  # what was done and where, in the preview's words
    reach = models.TextField(default="")


@fresh_for(seconds=600)
def _ruling_by_id() -> Callable[[int], Ruling]:
    return lru_cache(maxsize=2000)(lambda pk: Ruling.objects.get(pk=pk))


class ServedVariant(QuickToLoad):
    """A question as one student was given it: its samples, option order and keys.

    `version` and `record` are never rewritten. Rulings change how it is marked.
    """

    student = models.ForeignKey(User, models.CASCADE, related_name="variants")
    version = models.ForeignKey(Version, models.PROTECT, related_name="+")
    record = QuickJSONField()
    served_at = models.DateTimeField()

    # A quiz decides when its variants may be seen, so practice pages never open them.
    in_quiz = models.BooleanField(default=False)
    course = models.ForeignKey(Course, models.PROTECT, null=True, related_name="+")

    ruling_ids = QuickJSONField(null=True)  # of the rulings that have reached it, oldest first
    # Derived from those, so that a query can tell which version marks it.
    rekeyed_to = models.ForeignKey(
        Version, models.PROTECT, null=True, related_name="+", db_index=False
    )

    # Practice only.
    reason = models.CharField(max_length=20, default="")  # why it was picked
    stays_in_topic = models.BooleanField(default=False)
    series = models.CharField(max_length=30, null=True)  # noqa: DJ001 - see practice.series
    place = models.PositiveSmallIntegerField(default=0)  # in that series, from 1
    checks = QuickJSONField(null=True)  # see answers.marks.Check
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

    @property
    def marking_version_id(self) -> int:
        return self.rekeyed_to_id or self.version_id

    @property
    def is_homework(self) -> bool:
        return self.course_id is not None and not self.in_quiz

    def as_served(self) -> engine.Variant:
        """What the student was shown, whatever has been ruled since."""
        return engine.reopen(self.published.template, self.record)

    def facts(self, as_served: engine.Variant | None = None) -> Served:
        """Pass the variant if it is already open."""
        variant = as_served or self.as_served()
        return Served(self.published, variant, self.served_at, self.is_homework)

    def past_checks(self) -> list[Check]:
        return [Check.load(stored) for stored in self.checks or ()]

    def rulings(self) -> list[Ruling]:
        return [_ruling_by_id()(pk) for pk in self.ruling_ids or ()]

    def rulings_among(self, holding: Sequence[Ruling], facts: Served) -> list[Ruling]:
        """Its own, and those that it comes under among the ones `holding` where it was served."""
        return reaching(facts, self.rulings(), holding)

    def marked_by(self) -> Keys:
        return keys_of(self.facts(), self.rulings())

    def reopen(self) -> engine.Variant:
        """With the keys that it is now marked by."""
        return self.marked_by().variant if self.ruling_ids else self.as_served()


class AnswerQuerySet(models.QuerySet["Answer"]):
    def current(self) -> "AnswerQuerySet":
        return self.filter(replaced=False)


class Answer(QuickToLoad):
    """The log: one row for each try at a part. A regrade adds a row and flags the old one."""

    variant = models.ForeignKey(ServedVariant, models.CASCADE, related_name="answers")
    student = models.ForeignKey(User, models.CASCADE, related_name="answers")
    template = models.ForeignKey(Template, models.PROTECT, related_name="+")
    topic = models.ForeignKey(Topic, models.PROTECT, related_name="+", db_index=False)
    part = models.TextField()  # or "PART.STEP", whose tries start at 2 since none is a first try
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
    awaits_fold = models.BooleanField(
        default=False
    )  # the shared terms are yet to take it in, or out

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


class Mastery(QuickToLoad):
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
