"""Work done before a whole class asks for it. Both tables are caches: any row may be deleted."""

from django.db import models

from quizbank.quizzes.models.attempt import Attempt
from quizbank.quizzes.models.quiz import Quiz
from quizbank.site.fields import QuickJSONField
from quizbank.site.sql.loading import QuickToLoad


class ReadyPaper(QuickToLoad):
    """See quizzes.drawing_ahead. It is nobody's until a start takes it."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, null=True, related_name="+", db_index=False)
    plan = models.CharField(max_length=32)  # a digest of all that it was drawn from, until taken
    attempt = models.OneToOneField(Attempt, models.CASCADE, null=True, related_name="+")
    questions = QuickJSONField()  # what a start stores, and from then on the ids of the variants
    shown = models.BinaryField()

    class Meta:
        indexes = [models.Index(fields=["quiz", "plan", "attempt"], name="ready_papers")]


class MarksAhead(QuickToLoad):
    """See quizzes.marking_ahead."""

    attempt = models.OneToOneField(
        Attempt, models.CASCADE, primary_key=True, related_name="marks_ahead"
    )
    revision = models.PositiveIntegerField()  # the attempt's, when it was marked
    rulings = models.PositiveIntegerField()  # how many the course had then
    questions = QuickJSONField()  # for each: what was typed, its marks and its score
