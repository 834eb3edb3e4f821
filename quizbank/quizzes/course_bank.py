"""Which templates a course may use, and at which version."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template, TemplateQuerySet, Version
from quizbank.courses.models import Membership
from quizbank.quizzes.models import Item


def course_templates(course_id: int) -> TemplateQuerySet:
    """The public ones and its sharing instructors' own, quiz-only templates included."""
    authors = Membership.objects.sharing_templates().filter(course=course_id).values("user")
    return Template.objects.public() | Template.objects.filter(owner__in=authors)


def latest_versions(course_id: int, template_ids: Collection[int]) -> dict[int, int]:
    """By template. One that is no longer shared stays at the last version that the course had."""
    if not template_ids:
        return {}
    still_open = course_templates(course_id).filter(pk__in=template_ids).exclude(current=None)
    latest = dict(still_open.values_list("pk", "current"))
    if closed := set(template_ids) - latest.keys():
        reserves = Item.objects.filter(quiz__course=course_id).values_list("reserve", flat=True)
        served = ServedVariant.objects.filter(course=course_id, version=OuterRef("pk"))
        had = Q(pk__in={pk for reserve in reserves for pk in reserve}) | Q(Exists(served))
        versions = Version.objects.filter(had, template__in=closed).order_by("number")
        latest |= dict(versions.values_list("template", "pk"))
    return latest


def pools_holding(template: Template) -> QuerySet[Item]:
    return Item.objects.filter(
        Q(topic=None) | Q(topic=template.topic_id),
        Q(difficulty=None) | Q(difficulty=template.difficulty),
        tag__in=["", *template.tags],
        template=None,
    )
