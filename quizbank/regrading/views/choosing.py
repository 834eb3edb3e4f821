"""Finding a question to fix, and the log of what has been done."""

from collections import Counter
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest, require_administrator, require_instructor
from quizbank.answers.keys import keys_of
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.answers.rulings import Kind, in_force
from quizbank.bank.models import Template, Version
from quizbank.courses.access import taught_course
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes.course_bank import authors_of
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.regrading.carried import carried_marks
from quizbank.regrading.reach import PRACTICE, Reach, known_versions, logged_for, practice_in
from quizbank.site.http import page_of

RULINGS_A_PAGE = 20
VARIANTS_A_PAGE = 50


def _overview(
    request: SignedInRequest,
    variants: QuerySet[ServedVariant],
    course: Course | None,
    on: Q | None = None,
) -> dict[str, Any]:
    """The questions served, those that need a look first, and the log of the rulings `on` them."""
    counts = dict(variants.values_list(Coalesce("rekeyed_to", "version")).annotate(Count("pk")))
    latest = {version.template_id: version for version in known_versions(course).defer("source")}
    served: Counter[int] = Counter()
    for version, template in Version.objects.filter(pk__in=counts).values_list("pk", "template"):
        served[template] += counts[version]
    carried = carried_marks(course)
    questions = [
        (version, served[pk], served[pk] - counts.get(version.pk, 0), carried.get(pk, 0))
        for pk, version in latest.items()
        if pk in served or pk in carried
    ]
    questions.sort(key=lambda row: (not row[3], not row[2], row[0].title))
    rulings = Ruling.objects.filter(course=course).exclude(kind=Kind.CARRY)
    live = {ruling.pk for ruling in in_force(rulings.only("revokes"))}
    log = rulings.filter(on or Q()).distinct().select_related("author").order_by("-pk")
    page = page_of(request, log, RULINGS_A_PAGE)
    entries = [(ruling, latest.get(ruling.template_id), ruling.pk in live) for ruling in page]
    return {"questions": questions, "page": page, "log": entries, "course": course}


@require_GET
def in_course(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.SEE_KEYS)
    own = Q(version__template__owner__in=authors_of(course.pk))
    variants = ServedVariant.objects.filter(Q(course=course) | practice_in([course]) & own)
    context = _overview(request, variants, course) | {"tab": "reports"}
    return render(request, "regrading/course_fixes.html", context)


@require_GET
def in_quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, Can.SEE_KEYS)
    variants = ServedVariant.objects.filter(question__attempt__quiz=quiz)
    asked = Q(quizzes=quiz, template__in=variants.values("version__template"))
    context = _overview(request, variants, quiz.course, asked | Q(variant__in=variants))
    return render(request, "regrading/quiz.html", context | {"quiz": quiz, "tab": "regrade"})


@require_GET
def in_practice(request: SignedInRequest) -> HttpResponse:
    require_administrator(request.user)
    context = _overview(request, ServedVariant.objects.filter(PRACTICE), None)
    context["questions"] = [row for row in context["questions"] if row[2] or row[3]]
    return render(request, "regrading/site.html", context)


@require_GET
def of_template(request: SignedInRequest, template_id: int) -> HttpResponse:
    require_instructor(request.user)
    template = get_object_or_404(Template.objects.visible_to(request.user), pk=template_id)
    taught = Course.objects.allowing(request.user, Can.EDIT).order_by("name")
    courses = [each for each in taught if known_versions(each).filter(template=template).exists()]
    return render(request, "regrading/template.html", {"template": template, "courses": courses})


@require_GET
def logged(request: SignedInRequest, ruling_id: int) -> HttpResponse:
    ruling = get_object_or_404(logged_for(request.user, Can.SEE_KEYS), pk=ruling_id)
    reach = Reach(ruling.template, ruling.course)
    regraded = ruling.regraded.select_related("variant__student", "variant__question")
    page = page_of(request, regraded.order_by("variant__student__name", "pk"), VARIANTS_A_PAGE)
    rows = [
        (
            each,
            keys_of(each.variant.facts(), [r for r in each.variant.rulings() if r.pk < ruling.pk]),
        )
        for each in page
    ]
    context = {
        "ruling": ruling,
        "reach": reach,
        "in_force": ruling in reach.rulings(),
        "gives_in_homework": ruling.holds_in_homework and ruling.kind == Kind.AWARD,
        "may_edit": logged_for(request.user, Can.EDIT).filter(pk=ruling.pk).exists(),
        "page": page,
        "rows": rows,
    }
    return render(request, "regrading/logged.html", context)
