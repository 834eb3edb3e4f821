from django.db import models
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.bank.models import Template

LONGEST_NOTE = 2000


class Bookmark(models.Model):
    """A question that a student keeps, with a note that nobody else sees."""

    student = models.ForeignKey(User, models.CASCADE, related_name="bookmarks")
    template = models.ForeignKey(Template, models.CASCADE, related_name="+")
    title = models.TextField()  # as it was, since a withdrawn question's later titles are private
    note = models.TextField(blank=True, default="", max_length=LONGEST_NOTE)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "template"], name="one_bookmark")]
