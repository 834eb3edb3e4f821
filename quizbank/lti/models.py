from urllib.parse import urlsplit

from django.db import models

from quizbank.accounts.models import User
from quizbank.courses.models import Course, RosterLine
from quizbank.gradebook.models import Assignment
from quizbank.homework.models import Homework
from quizbank.quizzes.models import Quiz
from quizbank.site.fields import FractionField

LONGEST_ID = 255  # as LTI limits them
LONGEST_URL = 1000


class ToolKey(models.Model):
    """The private key that signs what we send. There is at most one row."""

    pem = models.TextField()


class Platform(models.Model):
    """An LMS that an administrator has registered."""

    name = models.CharField(max_length=100)
    issuer = models.CharField(max_length=LONGEST_ID)
    client_id = models.CharField(max_length=LONGEST_ID)
    deployments = models.JSONField(default=list)
    auth_url = models.TextField()
    token_url = models.TextField()
    keys_url = models.TextField()
    services_url = models.TextField(default="")  # if rosters and marks are on yet another host
    audience = models.TextField(default="")  # of our requests for access, if not the token address
    registered_with = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform")]

    @property
    def addresses(self) -> list[str]:
        """We call no server but these."""
        every = [self.issuer, self.auth_url, self.token_url, self.keys_url, self.services_url]
        return list(filter(None, every))

    @property
    def destination(self) -> str:
        """Its name in the outbox."""
        return f"the LMS at {urlsplit(self.token_url).netloc[:200]} ({self.pk})"


class Launch(models.Model):
    """A token that passed every check, kept while its person finds their way in."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    nonce = models.CharField(max_length=32, unique=True)  # so that a token works once
    claims = models.TextField()  # JSON, as text because PostgreSQL refuses some of what JSON allows
    framed = models.BooleanField()  # within a page of the LMS, where we have no cookies
    made_at = models.DateTimeField(db_index=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")  # once signed in


class CourseLink(models.Model):
    """A course of an LMS, and the course here that it opens."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="links")
    deployment = models.CharField(max_length=LONGEST_ID)
    context_id = models.CharField(max_length=LONGEST_ID)
    title = models.CharField(max_length=120)
    course = models.OneToOneField(Course, models.CASCADE, related_name="lms")

    members_url = models.TextField(default="")
    columns_url = models.TextField(default="")
    asked_at = models.DateTimeField(null=True)  # when the roster was last asked for
    listed_at = models.DateTimeField(null=True)  # and when it last came
    dropped = models.JSONField(default=list)  # the ids of joined students' lines that it lacked
    scores_due_at = models.DateTimeField()  # when to look for changed scores next

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment", "context_id"], name="one_course_link"
            )
        ]


class Column(models.Model):
    """A column of the LMS's gradebook, and the quiz or homework that fills it."""

    link = models.ForeignKey(CourseLink, models.CASCADE, related_name="columns")
    url = models.CharField(max_length=LONGEST_URL)
    quiz = models.ForeignKey(Quiz, models.CASCADE, null=True, related_name="+")
    homework = models.ForeignKey(Homework, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "url"], name="one_column")]

    @property
    def assignment(self) -> Assignment:
        found = self.quiz or self.homework
        assert found is not None
        return found


class SentScore(models.Model):
    """What a cell of that column should hold, and whether the LMS has taken it."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="scores")
    line = models.ForeignKey(RosterLine, models.CASCADE, related_name="lms_scores")
    marks = FractionField(null=True)  # None: the cell is to be emptied again
    out_of = FractionField()
    finished = models.BooleanField()
    arrived_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["column", "line"], name="one_sent_score")]

    @property
    def key(self) -> str:
        """Of its message in the outbox."""
        return f"{self.column_id}:{self.line_id}"
