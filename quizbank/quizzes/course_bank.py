"""Which templates a course may use, and at which version."""

from typing import Any

from django.db.models import Max, Q, QuerySet

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template, TemplateQuerySet, Version
from quizbank.courses.models import Membership
from quizbank.quizzes.models import Item


def authors_of(course_id: int) -> QuerySet[Membership, Any]:
    return Membership.objects.sharing_templates().filter(course=course_id).values("user")


def course_templates(course_id: int) -> TemplateQuerySet:
    """The public ones and its sharing instructors' own, quiz-only templates included."""
    return Template.objects.public() | Template.objects.filter(owner__in=authors_of(course_id))


def versions_seen_by(course_id: int) -> QuerySet[Version]:
    """One version of each template: the newest that this course may read, title and all.

    For a template that its author no longer shares, that is the last one set or served.
    """
    lines = Item.objects.filter(quiz__course=course_id).values_list("pins", flat=True)
    seen = Version.objects.filter(
        Q(template__in=course_templates(course_id))
        | Q(pk__in={version for pins in lines for version in pins})
        | Q(pk__in=ServedVariant.objects.filter(course=course_id).values("version"))
    )
    return Version.objects.filter(
        pk__in=seen.values("template").annotate(last=Max("pk")).values("last")
    )
