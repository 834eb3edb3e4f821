"""A course's quiz and its lines."""

from django.db import models
from django.utils import timezone

from quizbank.answers.models import Ruling
from quizbank.answers.worth import Scheme as Scheme
from quizbank.bank.models import Template, Topic
from quizbank.courses.models import Course, Dates, OtherDates
from quizbank.site.fields import FractionField
from quizbank.site.sql.loading import QuickToLoad

MOST_QUESTIONS = 100


class Counting(models.TextChoices):
    BEST = "best", "The best attempt counts"
    LAST = "last", "The last attempt counts"
    FIRST = "first", "The first attempt counts"


class Release(models.TextChoices):
    AT_END = "end", "As soon as the attempt ends"
    AT_CLOSE = "close", "Once the quiz has closed and everyone has finished"
    HELD = "held", "When the instructor releases them"


class Quiz(QuickToLoad):
    """A course's quiz. An attempt copies what it needs, so all of this may be edited at any time.

    Attempts that have started keep their questions, marking scheme and time limit.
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
    open_book = models.BooleanField(default=False)  # see quizzes.pausing
    is_exam = models.BooleanField(default=False)  # its page counts how often it is left
    start_code = models.CharField(max_length=20, blank=True, default="")
    attempts_allowed = models.PositiveSmallIntegerField(null=True, blank=True, default=1)
    counting = models.CharField(max_length=5, choices=Counting, default=Counting.BEST)
    show_scores = models.CharField(max_length=5, choices=Release, default=Release.AT_END)
    show_solutions = models.CharField(max_length=5, choices=Release, default=Release.AT_END)

    # What has been done since it was set, which a duplicate does not inherit.
    scores_released = models.BooleanField(default=False)  # by hand, whatever the setting
    solutions_released = models.BooleanField(default=False)
    rulings = models.ManyToManyField(Ruling, related_name="quizzes")  # they hold for all who sit it

    @property
    def scores_appear(self) -> Release:
        return Release.AT_END if self.scores_released else Release(self.show_scores)

    @property
    def solutions_appear(self) -> Release:
        return Release.AT_END if self.solutions_released else Release(self.show_solutions)

    @property
    def marked_by(self) -> Scheme:
        return Scheme.NEGATIVE if self.gate_mode else Scheme(self.scheme)

    @property
    def dates(self) -> Dates:
        """Everyone's, but for those in `other_dates`."""
        return Dates(self.opens_at, self.closes_at)


class QuizDates(OtherDates):
    work = models.ForeignKey(Quiz, models.CASCADE, related_name="other_dates")


class Item(QuickToLoad):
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

    pins = models.JSONField(default=list)  # ids of the versions that may fill it: see quizzes.pins

    class Meta:
        ordering = ["position", "pk"]

    def matches(self, topic_id: int, difficulty: int, tags: list[str]) -> bool:
        """Whether a template so described belongs in this pool."""
        return (
            self.topic_id in (None, topic_id)
            and self.difficulty in (None, difficulty)
            and self.tag in ("", *tags)
        )
