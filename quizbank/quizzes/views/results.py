"""An attempt that has ended: its review, and what a student can do from there."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.bank.catalogue import catalogue_for
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.quizzes.interventions import accept_late_saves
from quizbank.quizzes.models import GRACE, Attempt
from quizbank.quizzes.review import by_topic, folded_numbers, marks_lost, reviewed_questions
from quizbank.quizzes.self_made import second_go
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.sheet import answered_count, is_overtaken
from quizbank.quizzes.views.self_made import start_practice
from quizbank.site.costs import Cost, cost


@cost(Cost.HALL)
@require_GET
def review(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    """For the student, what has been released. For the course's instructors, everything."""
    now = timezone.now()
    attempt = get_object_or_404(Attempt.objects.select_related("quiz"), pk=attempt_id)
    own = attempt.student_id == request.user.pk
    if not own:
        if attempt.quiz is None:
            raise Http404
        taught_course(request.user, attempt.quiz.course_id, Can.VIEW)
    settle(attempt, now)
    if own and attempt.ended_at is None:
        return redirect("quizzes:attempt", attempt.pk)
    late = {(each.position, each.part): each for each in attempt.late_saves.all()}  # the last made
    context: dict[str, Any] = {
        "attempt": attempt,
        "own": own,
        "answered": answered_count(attempt.sheet),
        "late": [
            each
            for each in late.values()
            if not each.accepted_at and not is_overtaken(each, attempt.sheet)
        ],
        "grace": GRACE.seconds,
    }
    if attempt.ended_at and (attempt.scores_released or not own):
        solutions = attempt.solutions_released or not own
        rows = reviewed_questions(attempt, questions_of(attempt), solutions=solutions)
        context |= {
            "rows": rows,
            "solutions": solutions,
            "seconds": sum(row.question.seconds for row in rows),
            "topics": by_topic(rows),
            "losses": marks_lost(rows),
            "folded": folded_numbers(rows) if own and "all" not in request.GET else set(),
        }
    return render(request, "quizzes/review.html", context)


@require_GET
def unfold(request: SignedInRequest, attempt_id: int, number: int) -> HttpResponse:
    """A question that the student's review left folded."""
    shown = request.user.attempts.graded().filter(scores_released=True)
    attempt = get_object_or_404(shown, pk=attempt_id)
    question = get_object_or_404(attempt.questions.select_related("variant"), position=number - 1)
    solutions = attempt.solutions_released
    [row] = reviewed_questions(attempt, [question], solutions=solutions)
    context = {"attempt": attempt, "question": question, "variant": row.variant, "row": row}
    return render(request, "quizzes/reviewed.html", context | {"own": True, "solutions": solutions})


@cost(Cost.SLOW)
@require_POST
def practise_again(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = get_object_or_404(request.user.attempts.graded(), pk=attempt_id, scores_released=True)
    catalogue = catalogue_for(request.user)
    return start_practice(request, lambda: second_go(attempt, questions_of(attempt), catalogue))


@require_POST
def count_late_answers(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    """A practice quiz has no instructor, so the student decides."""
    attempt = get_object_or_404(request.user.attempts, pk=attempt_id, quiz=None)
    if accept_late_saves(attempt, timezone.now()):
        messages.success(request, "Your late answers are now marked.")
    return redirect("quizzes:review", attempt.pk)
