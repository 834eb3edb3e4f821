"""Finding what to regrade, and the log of what has been."""

from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from quizbank import engine
from quizbank.accounts.access import SignedInRequest, require_administrator, require_instructor
from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import published
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes.course_bank import authors_of, retitle_withdrawn
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.regrading.models import Repair, Repaired
from quizbank.regrading.reach import PRACTICE, practice_in
from quizbank.site.http import page_of

REPAIRS_A_PAGE = 20
VARIANTS_A_PAGE = 50


def _overview(
    request: SignedInRequest,
    variants: QuerySet[ServedVariant],
    repairs: QuerySet[Repair],
    course_id: int | None = None,
) -> dict[str, Any]:
    """The templates served, those with variants of an old version first, and the log."""
    counts = dict(variants.values_list("version").annotate(Count("pk")))
    templates = Template.objects.filter(versions__in=counts).values_list("pk", "versions")
    listed = Template.objects.in_bulk({pk for pk, _ in templates})
    served, outdated = dict.fromkeys(listed, 0), dict.fromkeys(listed, 0)
    for pk, version in templates:
        served[pk] += counts[version]
        outdated[pk] += counts[version] if version != listed[pk].current_id else 0
    rows = [(template, served[pk], outdated[pk]) for pk, template in listed.items()]
    log = repairs.select_related("template", "author").order_by("-pk")
    page = page_of(request, log, REPAIRS_A_PAGE)
    if course_id:
        retitle_withdrawn(course_id, [*listed.values(), *(repair.template for repair in page)])
    return {"templates": sorted(rows, key=lambda row: (not row[2], row[0].title)), "page": page}


@require_GET
def in_course(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.SEE_KEYS)
    own = Q(version__template__owner__in=authors_of(course.pk))
    variants = ServedVariant.objects.filter(Q(course=course) | practice_in([course]) & own)
    context = _overview(request, variants, course.repairs.all(), course.pk)
    return render(
        request, "regrading/course_regrades.html", context | {"course": course, "tab": "reports"}
    )


@require_GET
def in_quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, Can.SEE_KEYS)
    variants = ServedVariant.objects.filter(question__attempt__quiz=quiz)
    touched = Repaired.objects.filter(variant__in=variants).values("repair")
    context = _overview(request, variants, Repair.objects.filter(pk__in=touched), quiz.course_id)
    context |= {"quiz": quiz, "course": quiz.course, "tab": "regrade"}
    return render(request, "regrading/quiz.html", context)


@require_GET
def in_practice(request: SignedInRequest) -> HttpResponse:
    require_administrator(request.user)
    variants = ServedVariant.objects.filter(PRACTICE, version__template__owner=None)
    context = _overview(request, variants, Repair.objects.filter(course=None))
    context["templates"] = [row for row in context["templates"] if row[2]]
    return render(request, "regrading/site.html", context)


@require_GET
def of_template(request: SignedInRequest, template_id: int) -> HttpResponse:
    require_instructor(request.user)
    template = get_object_or_404(Template.objects.visible_to(request.user), pk=template_id)
    context = {
        "template": template,
        "courses": Course.objects.allowing(request.user, Can.EDIT).order_by("name"),
    }
    return render(request, "regrading/template.html", context)


@require_GET
def logged(request: SignedInRequest, repair_id: int) -> HttpResponse:
    theirs = Q(course__in=Course.objects.taught_by(request.user))
    if request.user.is_administrator:
        theirs |= Q(course=None)
    repair = get_object_or_404(Repair.objects.filter(theirs), pk=repair_id)
    if repair.course_id:
        retitle_withdrawn(repair.course_id, [repair.template])
    repaired = (
        repair.repaired.select_related("variant__student", "variant__question", "old_version")
        .defer("old_version__source")
        .order_by("variant__student__name", "pk")
    )
    page = page_of(request, repaired, VARIANTS_A_PAGE)
    rows = [
        (each, engine.reopen(published(each.old_version_id).template, each.old_record))
        for each in page
    ]
    return render(request, "regrading/logged.html", {"repair": repair, "page": page, "rows": rows})
