"""The analysis of one quiz, and of one template in it."""

from itertools import chain
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.bank.models import Template
from quizbank.courses.forms import SectionForm
from quizbank.courses.roles import Can
from quizbank.dashboards import analysis, statistics
from quizbank.dashboards.cohort import enrolled
from quizbank.dashboards.papers import Papers, first_attempts
from quizbank.dashboards.responses import responses_to
from quizbank.dashboards.views.answers import listing
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.settling import settle_quiz
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.site.http import page_of

ATTEMPTS_A_PAGE = 50


def _settled_quiz(request: SignedInRequest, quiz_id: int) -> tuple[Quiz, str, dict[str, Any]]:
    """The quiz and the chosen section, with what each of its pages needs."""
    quiz = taught_quiz(request.user, quiz_id, Can.VIEW)
    sections = SectionForm(quiz.course, request.GET)
    section = sections.chosen("section")
    return (
        quiz,
        section,
        {
            "sections": sections,
            "quiz": quiz,
            "course": quiz.course,
            "tab": "analysis",
            "ungraded": settle_quiz(quiz, timezone.now()),
            "fewest": statistics.FEWEST_FOR_A_MEAN,
            "fewest_to_correlate": statistics.FEWEST_FOR_A_CORRELATION,
        },
    )


@require_GET
def quiz(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, section, context = _settled_quiz(request, quiz_id)
    shares, papers = analysis.counted_shares(quiz, section), Papers.of(quiz, section)
    bands, questions = analysis.distribution(shares), analysis.question_figures(quiz, papers)
    times = first_attempts(quiz, section).values_list("started_at", "ended_at", "seconds_paused")
    taken = [(end - start).total_seconds() - paused for start, end, paused in times if end]
    scores = papers.lined_up()
    context |= {
        "finished": len(shares),
        "enrolled": enrolled(quiz.course, section).count(),
        "median": statistics.median(list(shares.values())),
        "seconds": statistics.median_seconds(taken),
        "reliability": statistics.reliability(scores),
        "reliability_sample": len(scores),
        "bands": bands,
        "tallest": max(len(band.attempts) for band in bands),
        "questions": questions,
        "has_dashes": not all(row.is_whole for row in questions),
    }
    return render(request, "dashboards/quiz.html", context)


@require_GET
def band(request: SignedInRequest, quiz_id: int, number: int) -> HttpResponse:
    quiz, section, context = _settled_quiz(request, quiz_id)
    if number >= analysis.BANDS:
        raise Http404
    band = analysis.distribution(analysis.counted_shares(quiz, section))[number]
    attempts = quiz.attempts.filter(pk__in=band.attempts)
    attempts = attempts.select_related("student").defer("sheet").order_by("student__name", "pk")
    page = page_of(request, attempts, ATTEMPTS_A_PAGE)
    return render(request, "dashboards/band.html", context | {"band": band, "page": page})


@require_GET
def question(request: SignedInRequest, quiz_id: int, template_id: int) -> HttpResponse:
    quiz, section, context = _settled_quiz(request, quiz_id)
    figures = analysis.question_figures(quiz, Papers.of(quiz, section), only=template_id)
    if not figures:
        raise Http404
    context |= {
        "figures": figures[0],
        "set_aside": analysis.marks_set_aside(quiz, template_id, section),
        "parts": responses_to(quiz, template_id, section),
        "may_open": Template.objects.visible_to(request.user).filter(pk=template_id).exists(),
    }
    return render(request, "dashboards/question.html", context)


@require_GET
def group(request: SignedInRequest, quiz_id: int, template_id: int, key: int) -> HttpResponse:
    quiz, section, context = _settled_quiz(request, quiz_id)
    get_object_or_404(Template, pk=template_id)
    for part in responses_to(quiz, template_id, section):
        for group in chain.from_iterable(part.sections.values()):
            if group.key == key:
                context |= {"template_id": template_id, "part": part, "group": group}
                context |= listing(request, quiz.course_id, group.answer_ids)
                return render(request, "dashboards/group.html", context)
    raise Http404
