"""When a quiz or a homework opens and closes, and other dates for a section or one student."""

from dataclasses import dataclass
from datetime import datetime

from django.db import models

from quizbank.accounts.models import User


@dataclass(frozen=True, slots=True)
class Dates:
    opens_at: datetime | None
    closes_at: datetime | None

    def has_opened(self, now: datetime) -> bool:
        return self.opens_at is None or self.opens_at <= now

    def has_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and self.closes_at <= now

    @property
    def is_backwards(self) -> bool:
        return self.opens_at is not None and self.has_closed(self.opens_at)


class OtherDates(models.Model):
    """For one student, or else for a section. An empty time stays as it would have been.

    A subclass adds a foreign key called `work`, whose related name is `other_dates`.
    """

    student = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    section = models.CharField(max_length=100, default="")
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["work", "student"], name="%(class)s_one_a_student"),
            models.UniqueConstraint(
                fields=["work", "section"],
                condition=models.Q(student=None),
                name="%(class)s_one_a_section",
            ),
        ]

    @property
    def who(self) -> str:
        """As a form names them."""
        return f"student:{self.student_id}" if self.student_id else f"section:{self.section}"

    @property
    def name(self) -> str:
        return self.student.name if self.student else f"Section {self.section}"

    def over(self, usual: Dates) -> Dates:
        return Dates(self.opens_at or usual.opens_at, self.closes_at or usual.closes_at)
