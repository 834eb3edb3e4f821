"""Which templates a course may use, and at which version."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template, TemplateQuerySet, Version
from quizbank.courses.models import Membership
from quizbank.quizzes.models import Item, Quiz
from quizbank.quizzes.stand_ins import StandIns


def authors_of(course_id: int) -> QuerySet[Membership, Any]:
    return Membership.objects.sharing_templates().filter(course=course_id).values("user")


def course_templates(course_id: int) -> TemplateQuerySet:
    """The public ones and its sharing instructors' own, quiz-only templates included."""
    return Template.objects.public() | Template.objects.filter(owner__in=authors_of(course_id))


def versions_seen_by(course_id: int) -> QuerySet[Version]:
    """One version of each template: the newest that this course may read, title and all.

    For a template that its author no longer shares, that is the last one set or served.
    """
    lines = Item.objects.filter(quiz__course=course_id).values_list("reserve", flat=True)
    seen = Version.objects.filter(
        Q(template__in=course_templates(course_id))
        | Q(pk__in={version for pins in lines for version in pins})
        | Q(pk__in=ServedVariant.objects.filter(course=course_id).values("version"))
    )
    return Version.objects.filter(
        pk__in=seen.values("template").annotate(last=Max("pk")).values("last")
    )


def corrected_by_copies(course_id: int) -> StandIns:
    """In any quiz of this course's authors. Where quizzes disagree, the newest one decides."""
    taught = Membership.objects.instructors().filter(user__in=authors_of(course_id))
    quizzes = Quiz.objects.filter(course__in=taught.values("course")).exclude(replaced_templates={})
    known = StandIns({})
    for links in quizzes.order_by("pk").values_list("replaced_templates", flat=True):
        for faulty, corrected in links.items():
            known = known.after(int(faulty), corrected)
    return known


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


def retitle_withdrawn(course_id: int, templates: Iterable[Template]) -> None:
    """Before showing these: what an author has since called a withdrawn template is private."""
    private = [each for each in templates if each.is_private]
    latest = latest_versions(course_id, {each.pk for each in private})
    if withdrawn := [each for each in private if latest.get(each.pk) != each.current_id]:
        titles = dict(
            Version.objects.filter(pk__in=latest.values()).values_list("template", "title")
        )
        for template in withdrawn:
            template.title = titles.get(template.pk, template.slug)


def pools_holding(template: Template) -> QuerySet[Item]:
    return Item.objects.filter(
        Q(topic=None) | Q(topic=template.topic_id),
        Q(difficulty=None) | Q(difficulty=template.difficulty),
        tag__in=["", *template.tags],
        template=None,
    )
