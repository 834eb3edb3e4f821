import secrets
from fractions import Fraction

from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from quizbank.accounts.models import Role, User
from quizbank.site.fields import FractionField

CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # nothing that looks like 0 or 1


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(10))


class CourseQuerySet(models.QuerySet["Course"]):
    def taught_by(self, user: User) -> "CourseQuerySet":
        if not user.can_teach:
            return self.none()
        return self.filter(
            pk__in=Membership.objects.instructors().filter(user=user).values("course")
        )

    def taken_by(self, user: User) -> "CourseQuerySet":
        return self.filter(pk__in=Membership.objects.students().filter(user=user).values("course"))


class Course(models.Model):
    name = models.CharField(max_length=120)
    join_code = models.CharField(max_length=10, unique=True, default=new_join_code)
    created_at = models.DateTimeField(default=timezone.now)

    objects = CourseQuerySet.as_manager()

    @property
    def shown_code(self) -> str:
        return f"{self.join_code[:5]}-{self.join_code[5:]}"

    def instructor_names(self) -> list[str]:
        return list(self.memberships.teaching().by_name().values_list("user__name", flat=True))


class MembershipQuerySet(models.QuerySet["Membership"]):
    def students(self) -> "MembershipQuerySet":
        return self.filter(teaches=False, removed_at=None)

    def instructors(self) -> "MembershipQuerySet":
        return self.filter(teaches=True, removed_at=None)

    def teaching(self) -> "MembershipQuerySet":
        """The instructors, less those whom the administrator has since made students."""
        return self.instructors().exclude(user__role=Role.STUDENT)

    def sharing_templates(self) -> "MembershipQuerySet":
        """The instructors whose own templates the course may see and use."""
        return self.instructors().filter(shares_templates=True)

    def former_students(self) -> "MembershipQuerySet":
        return self.filter(teaches=False).exclude(removed_at=None)

    def by_name(self) -> "MembershipQuerySet":
        return self.select_related("user").order_by(Lower("user__name"), "pk")


class Membership(models.Model):
    """A person's place in a course. Removal keeps the row, and so their work."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    teaches = models.BooleanField(default=False)
    shares_templates = models.BooleanField(default=True)  # False until an added instructor agrees
    time_factor = FractionField(default=1)
    joined_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True)
    left = models.BooleanField(default=False)  # removed at their own wish, so free to rejoin

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_membership")]

    @property
    def shown_time_factor(self) -> str:
        """As it would be typed: 1.5 where two decimals are exact, otherwise 4/3."""
        factor = Fraction(self.time_factor)
        return f"{float(factor):g}" if 100 % factor.denominator == 0 else str(factor)

    @property
    def minutes_per_hour(self) -> Fraction:
        return 60 * Fraction(self.time_factor)
