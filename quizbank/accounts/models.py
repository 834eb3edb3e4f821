import secrets
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from quizbank.accounts.search import matching
from quizbank.site.sql.loading import QuickToLoad

NO_ADDRESS = "@no-address.invalid"  # ends the address of an account that has none of its own


class Role(models.TextChoices):
    STUDENT = "student"
    INSTRUCTOR = "instructor"
    ADMINISTRATOR = "administrator"


def canonical_email(typed: str) -> str:
    return typed.strip().lower()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=canonical_email(username or ""))

    def administrators(self) -> models.QuerySet["User"]:
        return self.filter(role=Role.ADMINISTRATOR)

    def matching(self, search: str) -> models.QuerySet["User"]:
        """Those with every word of the search in their name or address."""
        return matching(self.all(), search, "name", "email")


class User(AbstractBaseUser, QuickToLoad):
    email = models.EmailField(unique=True)  # kept in lower case
    email_proved = models.BooleanField(default=False)  # see `proving`
    name = models.CharField(max_length=100)
    role = models.CharField(max_length=13, choices=Role, default=Role.STUDENT)
    promoted_by_a_course = models.BooleanField(default=False)  # so no administrator knows them
    demoted = models.BooleanField(default=False)  # so only an administrator can promote them
    joined_at = models.DateTimeField(default=timezone.now)
    reset_mailed_at = models.DateTimeField(null=True)  # when any of `links` was last mailed
    is_stand_in = models.BooleanField(default=False)  # it holds a deleted account's templates

    # True from the start of a course's quiz until a little after its end: see quizzes.pausing.
    may_be_sitting = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    @property
    def can_teach(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def has_address(self) -> bool:
        return not self.email.endswith(NO_ADDRESS)

    @property
    def is_administrator(self) -> bool:
        return self.role == Role.ADMINISTRATOR


class Identity(models.Model):
    """A sign-in at a provider or an LMS that opens an account."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities")
    issuer = models.TextField()
    subject = models.CharField(max_length=255)
    provider = models.TextField()  # its name on pages
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_identity")]


def new_token() -> str:
    return secrets.token_hex(16)


class PendingSignUp(models.Model):
    """An account that will be made when the link mailed to its address is opened."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    email = models.EmailField(db_index=True)
    name = models.CharField(max_length=100)
    password = models.CharField(max_length=128)  # hashed
    going_to = models.TextField()
    made_at = models.DateTimeField()


class SetupLink(models.Model):
    """The secret in the link that creates the first administrator. There is at most one row."""

    token = models.CharField(max_length=64)
