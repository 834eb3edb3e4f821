from django.db import models

from quizbank.bank.models import Topic
from quizbank.courses.models import Course


class ScheduledTopic(models.Model):
    """One of a course's topics, and the day from which it is taught."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="schedule")
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="+")
    taught_from = models.DateField()
    position = models.PositiveSmallIntegerField(default=0)  # among those of one day

    class Meta:
        ordering = ["taught_from", "position", "pk"]
        constraints = [models.UniqueConstraint(fields=["course", "topic"], name="scheduled_once")]
