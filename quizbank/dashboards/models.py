from django.db import models

from quizbank.accounts.models import User


class Digest(models.Model):
    """One student's first tries, packed so that a whole class loads in one query.

    It derives from the log, and may be deleted at any time. See dashboards.digests.
    """

    student = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="digest")

    # How the student's log stood when it was made.
    logged = models.PositiveIntegerField()
    replaced = models.PositiveIntegerField()
    steps = models.PositiveIntegerField()
    replays = models.PositiveIntegerField()

    # Rows from this id on may be new, or await a release. `head` counts the rows before it.
    tail_from = models.BigIntegerField()
    head = models.PositiveIntegerField()

    packed = models.BinaryField()  # see dashboards.facts
