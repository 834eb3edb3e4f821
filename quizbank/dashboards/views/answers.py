"""The answers behind a figure, and one variant as its student saw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET
from numpy.typing import NDArray

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.display import PartView, Verdict, logged_views
from quizbank.answers.models import Answer, Status
from quizbank.bank.models import Template
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.dashboards.cohort import variants_open_to
from quizbank.dashboards.facts import RIGHT, Column
from quizbank.dashboards.mistakes import describe
from quizbank.dashboards.views.course import cohort_for, show
from quizbank.homework.models import homework_in
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.in_words import Wording
from quizbank.quizzes.models import Question
from quizbank.site.http import page_of, whole_number

ANSWERS_A_PAGE = 40
NARROWERS = {
    "topic": Column.TOPIC,
    "template": Column.TEMPLATE,
    "mistake": Column.OUTCOME,
}


@dataclass(frozen=True, slots=True)
class ListedAnswer:
    answer: Answer
    verdict: Verdict
    mistake: str
    chosen: str  # what its letters stand for, if it has any

    @classmethod
    def of(cls, answer: Answer, wording: Wording) -> "ListedAnswer":
        named = answer.diagnosis and answer.status == Status.INCORRECT
        mistake = (
            describe(answer.variant.marking_version_id, answer.part, answer.diagnosis)
            if named
            else ""
        )
        chosen = wording.of(answer.variant, answer.part, answer.typed)
        return cls(answer, Verdict(Status(answer.status)), mistake, chosen)


def listing(request: HttpRequest, course_id: int, ids: Sequence[int] | NDArray) -> dict[str, Any]:
    """The context of templates/dashboards/answer_list.html."""
    page = page_of(request, np.asarray(ids), ANSWERS_A_PAGE)
    shown = [int(pk) for pk in page]
    answers = Answer.objects.select_related("student", "variant")
    answers = answers.annotate(title=F("variant__version__title"))
    wording = Wording(course_id)
    found = answers.in_bulk(shown)
    return {
        "page": page,
        "listed": [ListedAnswer.of(found[pk], wording) for pk in shown if pk in found],
    }


@require_GET
def answers(request: SignedInRequest, course_id: int) -> HttpResponse:
    student_id = whole_number(request.GET.get("student")) or None
    cohort = cohort_for(request, course_id, only=student_id)
    facts = cohort.chosen
    narrowed = {}
    for name, column in NARROWERS.items():
        if value := whole_number(request.GET.get(name)):
            facts, narrowed[name] = facts.having(column, value), value
    is_right = facts[Column.OUTCOME] == RIGHT
    only_wrong = "wrong" in request.GET
    shown = facts.where(~is_right) if only_wrong else facts
    return show(
        request,
        "answers",
        cohort,
        student=cohort.students[0] if student_id else None,
        narrowed=narrowed,
        count=len(facts),
        right=np.count_nonzero(is_right),
        only_wrong=only_wrong,
        **listing(request, course_id, shown.latest_first()),
    )


@require_GET
def variant(request: SignedInRequest, course_id: int, variant_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    served = get_object_or_404(variants_open_to(course).select_related("student"), pk=variant_id)
    tries = list(served.answers.order_by("try_number", "pk"))
    firsts = {each.part: each for each in tries if each.try_number == 1 and not each.replaced}
    if not firsts:  # or an instructor could read a question that is still being worked on
        raise Http404
    readable = Template.objects.visible_to(request.user) | course_templates(course.pk)
    if served.course_id is None and not readable.filter(versions=served.version_id).exists():
        withheld = {"course": course, "served": served, "tries": tries}
        return render(request, "dashboards/variant.html", withheld)
    reopened = served.reopen()
    typed = {part: answer.typed for part, answer in firsts.items()}
    views = logged_views(
        served, reopened, typed, {part: each.status for part, each in firsts.items()}
    )
    as_served = served.as_served() if served.ruling_ids else None
    context = {
        "course": course,
        "served": served,
        "variant": reopened,
        "views": views,
        "homework": course.homework.filter(pk=homework_in(served.series) or 0).first(),
        "as_served": as_served,
        "as_answered": [
            PartView(part, typed.get(part.name, ""), locked=True, prefix="served")
            for part in (as_served.parts if as_served else ())
        ],
        "tries": tries if len(tries) > len(firsts) else [],
        "question": Question.objects.filter(variant=served).select_related("attempt").first(),
    }
    return render(request, "dashboards/variant.html", context)
