import secrets
from datetime import date, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from quizbank.accounts.models import Role, User
from quizbank.courses.roles import GRANTED, INSTRUCTING, WHILE_ARCHIVED, Can, CourseRole
from quizbank.site.fields import FractionField
from quizbank.site.sql.loading import QuickToLoad

CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that looks like 0 or 1


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(10))


class CourseQuerySet(models.QuerySet["Course"]):
    def taught_by(self, user: User) -> "CourseQuerySet":
        """Those that this person owns or instructs in, archived or not."""
        return self.allowing(user, Can.SEE_KEYS)

    def allowing(self, user: User, can: Can) -> "CourseQuerySet":
        roles = [role for role, granted in GRANTED.items() if can in granted]
        places = Membership.objects.held_by(user).filter(role__in=roles)
        courses = self if can in WHILE_ARCHIVED else self.current()
        return courses.filter(pk__in=places.values("course"))

    def current(self) -> "CourseQuerySet":
        return self.filter(archived_at=None)

    def taken_by(self, user: User) -> "CourseQuerySet":
        return self.filter(pk__in=Membership.objects.students().filter(user=user).values("course"))


class Course(QuickToLoad):
    name = models.CharField(max_length=120)
    join_code = models.CharField(max_length=10, unique=True, default=new_join_code)
    code_works = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")  # of its schedule's days

    objects = CourseQuerySet.as_manager()

    may: frozenset[Can] = frozenset()  # what the person who asked may do: see `access`

    def __str__(self) -> str:
        return self.name

    @property
    def shown_code(self) -> str:
        return f"{self.join_code[:5]}-{self.join_code[5:]}"

    def date_at(self, instant: datetime) -> date:
        return instant.astimezone(ZoneInfo(self.time_zone)).date()

    def instructor_names(self) -> list[str]:
        return list(self.memberships.teaching().by_name().values_list("user__name", flat=True))


class MembershipQuerySet(models.QuerySet["Membership"]):
    def students(self) -> "MembershipQuerySet":
        return self.filter(role=CourseRole.STUDENT, removed_at=None)

    def staff(self) -> "MembershipQuerySet":
        return self.filter(removed_at=None).exclude(role=CourseRole.STUDENT)

    def held_by(self, user: User) -> "MembershipQuerySet":
        """An instructor whom the administrator makes a student loses their courses meanwhile."""
        places = self.filter(user=user, removed_at=None)
        return places if user.can_teach else places.exclude(role__in=INSTRUCTING)

    def instructors(self) -> "MembershipQuerySet":
        """The owner is one of them."""
        return self.filter(role__in=INSTRUCTING, removed_at=None)

    def teaching(self) -> "MembershipQuerySet":
        """The instructors, less those whom the administrator has since made students."""
        return self.instructors().exclude(user__role=Role.STUDENT)

    def sharing_templates(self) -> "MembershipQuerySet":
        """The instructors whose own templates the course may see and use."""
        return self.instructors().filter(shares_templates=True)

    def former_students(self) -> "MembershipQuerySet":
        return self.filter(role=CourseRole.STUDENT).exclude(removed_at=None)

    def by_name(self) -> "MembershipQuerySet":
        return self.select_related("user").order_by(Lower("user__name"), "pk")


class Membership(QuickToLoad):
    """A person's place in a course. Removal keeps the row, and so their work."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=CourseRole, default=CourseRole.STUDENT)
    shares_templates = models.BooleanField(default=True)  # False until an added instructor agrees
    time_factor = FractionField(default=1)
    joined_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True)
    left = models.BooleanField(default=False)  # removed at their own wish, so free to rejoin
    struck_off = models.BooleanField(default=False)  # from the gradebook, after they left

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "user"], name="one_membership"),
            models.UniqueConstraint(
                fields=["course"], condition=models.Q(role=CourseRole.OWNER), name="one_owner"
            ),
        ]

    @property
    def is_staff(self) -> bool:
        return self.role != CourseRole.STUDENT

    @property
    def abilities(self) -> frozenset[Can]:
        granted = GRANTED[self.role]
        return granted & WHILE_ARCHIVED if self.course.archived_at else granted

    @property
    def shown_time_factor(self) -> str:
        """As it would be typed: 1.5 where two decimals are exact, otherwise 4/3."""
        factor = Fraction(self.time_factor)
        return f"{float(factor):g}" if 100 % factor.denominator == 0 else str(factor)

    @property
    def minutes_per_hour(self) -> Fraction:
        return 60 * Fraction(self.time_factor)
