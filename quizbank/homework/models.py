from django.db import models
from django.utils import timezone

from grading.mastery import MASTERED_SCORE, SOLID_SCORE
from quizbank.accounts.models import User
from quizbank.bank.models import Topic, Version
from quizbank.courses.models import Course, Dates, OtherDates
from quizbank.site.fields import FractionField, QuickJSONField

SERIES = "homework"
MOST_PLACES = 60


def homework_in(series: str | None) -> int | None:
    """The id of the homework that a variant's series names."""
    kind, _, key = (series or "").partition(":")
    return int(key) if kind == SERIES else None


class Goal(models.TextChoices):
    SOLID = "solid", "Solid"
    MASTERED = "mastered", "Mastered"


GOAL_SCORES = {Goal.SOLID: SOLID_SCORE, Goal.MASTERED: MASTERED_SCORE}


class Homework(models.Model):
    """Practice with a list and a due date. Its questions are a series on the practice page."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="homework")
    title = models.CharField(max_length=120)
    instructions = models.TextField(default="")  # plain text
    published = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField()  # when it is due
    late_days = models.PositiveSmallIntegerField(default=0)  # after each student's own due date
    late_percent = models.PositiveSmallIntegerField(default=0)  # of the marks, in those days

    @property
    def dates(self) -> Dates:
        return Dates(self.opens_at, self.closes_at)

    @property
    def series(self) -> str:
        return f"{SERIES}:{self.pk}"


class Task(models.Model):
    """A line of a homework: one question, a pool of a topic's questions, or a goal in a topic."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="tasks")
    position = models.PositiveSmallIntegerField(default=0)
    count = models.PositiveSmallIntegerField(default=1)  # to get right; each has a place
    marks = FractionField(default=1)  # for each, in whole hundredths

    # The question as it was when it was set, for use if its author withdraws it.
    version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="+")
    topic = models.ForeignKey(Topic, models.PROTECT, null=True, related_name="+")
    goal = models.CharField(max_length=8, choices=Goal, default="")
    given_to_all = models.BooleanField(default=False)  # a cache of the course's fixes: see `fixes`

    class Meta:
        ordering = ["position", "pk"]

    @property
    def title(self) -> str:
        if self.version:
            return self.version.title
        assert self.topic is not None
        if self.goal:
            return f"Reach {Goal(self.goal).label} in {self.topic.title}"
        return f"Get {self.count} right from {self.topic.title}"

    def topic_to_pick_from(self) -> Topic | None:
        """None if it asks the question that it names. One kept for quizzes would show its key."""
        if self.version is None:
            return self.topic
        template = self.version.template
        return template.topic if template.quiz_only else None


class HomeworkDates(OtherDates):
    work = models.ForeignKey(Homework, models.CASCADE, related_name="other_dates")


# `earning` and `milestones` keep the two tables below true to the log. Neither holds a mark, so a
# change of marks, dates or section leaves them as they are.


class Solved(models.Model):
    """When a student first got each place of a homework right. There is a row once they answer."""

    homework = models.ForeignKey(Homework, models.CASCADE, related_name="solved", db_index=False)
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    places = QuickJSONField(default=list)  # pairs of a place and a Unix time

    class Meta:
        constraints = [models.UniqueConstraint(fields=["homework", "student"], name="one_solved")]


class Milestone(models.Model):
    """When a student first reached a level in a topic, wherever they were working."""

    student = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="+")
    goal = models.CharField(max_length=8, choices=Goal)
    # A fact: when an answer took them to it, as marked then. They may stop work on seeing it.
    shown_at = models.DateTimeField(null=True)
    reached_at = models.DateTimeField()  # derived: that, or earlier by today's verdicts

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "topic", "goal"], name="one_milestone")
        ]
