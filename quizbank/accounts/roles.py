from django.db import transaction

from quizbank.accounts.models import Role, SetupLink, User
from quizbank.site.refusal import Refused


class LastAdministrator(Refused):
    def __init__(self) -> None:
        super().__init__("The site needs an administrator. Make someone else one first.")


def keep_an_administrator(*, without: User) -> None:
    """Call this in the transaction that demotes or deletes someone.

    The lock stops two administrators from removing each other at the same moment.
    """
    administrators = User.objects.administrators().select_for_update().order_by("pk")
    if list(administrators.values_list("pk", flat=True)) == [without.pk]:
        raise LastAdministrator


@transaction.atomic
def set_role(user: User, role: Role) -> None:
    if user.is_stand_in:
        raise Refused("Nobody can sign in to that account, so it cannot be given a role.")
    if role == Role.ADMINISTRATOR:
        SetupLink.objects.all().delete()
    else:
        keep_an_administrator(without=user)
    user.demoted = role == Role.STUDENT and (user.can_teach or user.demoted)
    user.role, user.promoted_by_a_course = role, False
    user.save(update_fields=["role", "promoted_by_a_course", "demoted"])


def let_teach(user: User) -> None:
    """For someone whom a colleague or an LMS has made an instructor of a course."""
    if User.objects.filter(pk=user.pk, demoted=True).exists():
        raise Refused(
            f"The site's administrator made {user.name} a student, "
            "so only an administrator can make them an instructor again."
        )
    promoted = {"role": Role.INSTRUCTOR, "promoted_by_a_course": True}
    if User.objects.filter(pk=user.pk, role=Role.STUDENT, demoted=False).update(**promoted):
        vars(user).update(promoted)
