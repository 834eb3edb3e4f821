"""An attempt that has ended: its review, and what a student can do from there."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.bank.catalogue import catalogue_for
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.quizzes.interventions import accept_late_saves
from quizbank.quizzes.models import GRACE, Attempt, LateSave, Question
from quizbank.quizzes.results import Results, Tile, results_of
from quizbank.quizzes.review import Reviewed, by_topic, marks_lost, reviewed_questions
from quizbank.quizzes.self_made import second_go
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.sheet import answered_count, is_overtaken
from quizbank.quizzes.views.self_made import start_practice
from quizbank.site.costs import Cost, cost
from quizbank.site.fragments import common_fragment
from quizbank.site.sql.queries import by_ids


@by_ids
def _with_its_quiz(attempt_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(pk=attempt_id).select_related("quiz")


@by_ids
def _late_saves(attempt_id: int) -> QuerySet[LateSave]:
    return LateSave.objects.filter(attempt=attempt_id)


def _results(request: SignedInRequest, attempt_id: int) -> tuple[Results, dict[str, Any]]:
    """With the context that every part of the page needs."""
    for attempt in _with_its_quiz(attempt_id):
        own = attempt.student_id == request.user.pk
        if own or attempt.quiz:
            course = None
            if attempt.quiz and not own:
                course = taught_course(request.user, attempt.quiz.course_id, Can.VIEW)
            results = results_of(attempt, timezone.now(), own=own)
            context = {"attempt": attempt, "own": own, "course": course, "results": results}
            return results, context | {"solutions": results.solutions}
    raise Http404


@cost(Cost.HALL)
@require_GET
def review(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    """The score, on one screen. Only a question that was marked again is open, unless `?all`."""
    results, context = _results(request, attempt_id)
    attempt = results.attempt
    if context["own"] and attempt.ended_at is None:
        return redirect("quizzes:attempt", attempt.pk)
    context |= {
        "answered": answered_count(attempt.sheet),
        "late": _still_late(attempt),
        "grace": GRACE.seconds,
    }
    if results.tiles:
        whole, opened = "all" in request.GET, []
        if whole or (attempt.score is not None and _ruled_on(attempt.pk)):
            opened = [q for q in questions_of(attempt) if whole or q.variant.ruling_ids]
        rows = reviewed_questions(attempt, opened, solutions=results.solutions) if opened else []
        context |= _breakdown(rows) if whole else {"rows": rows}
        context |= _questions(request, context, results.tiles, rows)
    return render(request, "quizzes/review.html", context)


def _questions(
    request: SignedInRequest, context: dict[str, Any], tiles: Sequence[Tile], rows: list[Reviewed]
) -> dict[str, SafeString]:
    """A hall's pages share nearly all of this, so it is put together from kept pieces."""
    opened = {
        row.question.number: render_to_string(
            "quizzes/reviewed.html", context | {"row": row}, request
        )
        for row in rows
    }
    links, places = [], []
    for number, tile in enumerate(tiles, 1):
        shown = opened.get(number)
        links.append(
            common_fragment("quizzes/tile.jinja", tile=tile, number=number, opened=bool(shown))
        )
        places.append(shown or common_fragment("quizzes/folded.jinja", number=number))
    return {"tiles": SafeString("".join(links)), "questions": SafeString("".join(places))}


@by_ids
def _ruled_on(attempt_id: int) -> QuerySet[Question]:
    return Question.objects.filter(attempt=attempt_id, variant__ruling_ids__isnull=False).only("pk")


def _still_late(attempt: Attempt) -> list[tuple[LateSave, str]]:
    """The last made for each part, with what that part asked."""
    last = {(each.position, each.part): each for each in _late_saves(attempt.pk)}.values()
    late = [each for each in last if not each.accepted_at and not is_overtaken(each, attempt.sheet)]
    questions = questions_of(attempt) if late else []
    parts = {p: questions[p].variant.as_served().parts for p in {each.position for each in late}}
    return [
        (each, part.ask) for each in late for part in parts[each.position] if part.name == each.part
    ]


def _breakdown(rows: list[Reviewed]) -> dict[str, Any]:
    return {"rows": rows, "topics": by_topic(rows), "losses": marks_lost(rows)}


@require_GET
def breakdown(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    results, context = _results(request, attempt_id)
    if not results.tiles:
        raise Http404
    attempt = results.attempt
    rows = reviewed_questions(attempt, questions_of(attempt), solutions=results.solutions)
    return render(request, "quizzes/breakdown.html", context | _breakdown(rows))


@cost(Cost.PRACTICE)
@require_GET
def unfold(request: SignedInRequest, attempt_id: int, number: int) -> HttpResponse:
    results, context = _results(request, attempt_id)
    if not 1 <= number <= len(results.tiles):
        raise Http404
    attempt = results.attempt
    question = attempt.questions.select_related("variant").get(position=number - 1)
    [row] = reviewed_questions(attempt, [question], solutions=results.solutions)
    return render(request, "quizzes/reviewed.html", context | {"row": row})


@cost(Cost.SLOW)
@require_POST
def practise_again(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = settle(get_object_or_404(request.user.attempts, pk=attempt_id), timezone.now())
    if not attempt.scores_released:
        raise Http404
    catalogue = catalogue_for(request.user)
    return start_practice(request, lambda: second_go(attempt, questions_of(attempt), catalogue))


@require_POST
def count_late_answers(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    """A practice quiz has no instructor, so the student decides."""
    attempt = get_object_or_404(request.user.attempts, pk=attempt_id, quiz=None)
    if accept_late_saves(attempt, timezone.now()):
        messages.success(request, "Your late answers are now marked.")
    return redirect("quizzes:review", attempt.pk)
