from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from django.db import models

from quizbank.accounts.models import User


class Aim(models.TextChoices):
    GATE = "gate", "GATE DA: machine learning and its mathematics"
    COURSE = "course", "My course's exam"
    MACHINE_LEARNING = "machine-learning", "Machine learning alone"


class Goal(models.Model):
    """What a student is preparing for. It exists once they have answered that, or skipped it."""

    student = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="goal")
    aim = models.CharField(max_length=20, choices=Aim, default=Aim.GATE)
    exam_on = models.DateField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(default=15)  # a day
    time_zone = models.CharField(max_length=64, default="UTC")  # by which a day ends

    placement = models.JSONField(default=list)  # the id of each round's attempt
    start_with = models.JSONField(default=list)  # the slugs that it found weakest

    def date_at(self, instant: datetime) -> date:
        return instant.astimezone(ZoneInfo(self.time_zone)).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.time_zone))


class Day(models.Model):
    """A session that was started. From then on its questions stay as they are."""

    student = models.ForeignKey(User, models.CASCADE, related_name="days", db_index=False)
    date = models.DateField()
    started_at = models.DateTimeField()
    tasks = models.JSONField()  # each a grading.mastery.planning.Task

    # The student's mastery at the start. It is dropped once its forecast has been put to the test.
    before = models.JSONField(null=True)
    forecast_error = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "date"], name="one_session_a_day")
        ]
