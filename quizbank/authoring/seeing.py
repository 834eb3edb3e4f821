"""Who may see a picture: whoever may see a question that shows it."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q

from quizbank.accounts.models import User
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import Picture, Template
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes.course_bank import versions_seen_by


def may_see(user: User | AnonymousUser, picture: Picture) -> bool:
    if picture.owner_id is None:
        return True  # built in
    if not isinstance(user, User):
        return False
    showing = Template.objects.filter(versions__pictures=picture)
    # Whoever was served a faulty question is shown the solution of the one that fixed it.
    fixed = Ruling.objects.filter(version__pictures=picture).values("template")
    served = Q(version__template__in=showing) | Q(version__template__in=fixed)
    if ServedVariant.objects.filter(served, student=user).exists():
        return True
    if user.can_teach and (
        Picture.objects.of_team_of(user).filter(pk=picture.pk).exists()
        or showing.visible_to(user).exists()
    ):
        return True
    if not catalogue_for(user).entries.keys().isdisjoint(showing.values_list("pk", flat=True)):
        return True
    if ServedVariant.objects.filter(
        served, course__in=Course.objects.allowing(user, Can.VIEW)
    ).exists():
        return True
    taught = Course.objects.taught_by(user).values_list("pk", flat=True)
    return any(versions_seen_by(course).filter(template__in=showing).exists() for course in taught)
