from django.db import models

from quizbank.courses.models import Course
from quizbank.homework.models import Homework
from quizbank.quizzes.models import Quiz

Assignment = Quiz | Homework

# A course's groups by number. New work goes into the first three, and a teacher names the rest.
NOT_COUNTED, HOMEWORK, QUIZZES, EXAMS = range(4)
GROUP_NAMES = {HOMEWORK: "Homework", QUIZZES: "Quizzes", EXAMS: "Exams", 4: "", 5: "", 6: ""}


class Group(models.Model):
    """A share of the course's total. In a course with none, the total goes by marks."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="grade_groups")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=40)
    weight = models.DecimalField(max_digits=5, decimal_places=2)  # per cent
    dropped = models.PositiveSmallIntegerField(default=0)  # each student's lowest scores

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["course", "number"], name="one_group")]


class Filing(models.Model):
    """The group of a quiz or a homework. One with no row is in the usual group for its kind."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="filings")
    quiz = models.OneToOneField(Quiz, models.CASCADE, null=True, related_name="+")
    homework = models.OneToOneField(Homework, models.CASCADE, null=True, related_name="+")
    group = models.PositiveSmallIntegerField()
