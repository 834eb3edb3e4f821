"""The paper, and the saves that it sends."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import to_json

from quizbank.accounts.access import SignedInRequest
from quizbank.courses.models import Membership
from quizbank.quizzes import drawing_ahead, saving, watching
from quizbank.quizzes.models import GRACE, MOST_QUESTIONS, Attempt, Quiz
from quizbank.quizzes.paper_html import Shown
from quizbank.quizzes.pausing import pause
from quizbank.quizzes.settling import questions_of
from quizbank.quizzes.sheet import LONGEST_ANSWER, Change, stamp_of
from quizbank.site.costs import Cost, arrival, cost
from quizbank.site.fragments import fragment
from quizbank.site.http import plain_text
from quizbank.site.memo import fresh_for
from quizbank.site.paths import path_to
from quizbank.site.refusal import Refused
from quizbank.site.sql import rows


class Save(BaseModel):
    changes: list[Change] = Field(default=[], max_length=MOST_QUESTIONS)
    submit: bool = False
    left: int = Field(default=0, ge=0, lt=10**6)


def _own_attempt(request: SignedInRequest, attempt_id: int) -> Attempt:
    attempt = rows.fetch(Attempt, attempt_id)
    if attempt is None or attempt.student_id != request.user.pk:
        raise Http404
    return attempt


@cost(Cost.HALL)
@require_GET
def paper(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = _own_attempt(request, attempt_id)
    if not attempt.is_running(timezone.now()):
        return redirect("quizzes:review", attempt.pk)
    quiz = rows.fetch(Quiz, attempt.quiz_id) if attempt.quiz_id else None
    if quiz is None and (paused := pause(request)):
        return paused
    get_token(request)  # the saves need the cookie
    context = {
        "attempt": attempt,
        "questions": fragment(
            "quizzes/questions.jinja", questions=_shown(attempt), may_report=not attempt.is_preview
        ),
        "grace": GRACE.seconds,
        "setup": {
            "attempt": attempt.pk,
            "user": request.user.pk,
            "saveUrl": path_to("quizzes:save", attempt.pk),
            "reviewUrl": path_to("quizzes:review", attempt.pk),
            "graceMs": 1000 * GRACE.seconds,
            "classSize": _class_sizes()(quiz.course_id) if quiz else 1,
            "longestAnswer": LONGEST_ANSWER,
            "countsLeaving": bool(quiz and quiz.is_exam),
            "state": _state(attempt, timezone.now()),
        },
    }
    response = render(request, "quizzes/paper.html", context)
    if quiz:
        watching.note_browser(attempt, request, response)
    return response


@fresh_for(seconds=60)
def _class_sizes() -> Callable[[int], int]:
    return cache(lambda course: Membership.objects.students().filter(course=course).count())


def _shown(attempt: Attempt) -> list[tuple[int, Shown]]:
    """Each question with the id of its variant."""
    if ready := drawing_ahead.shown_for(attempt):
        return ready
    scheme, gate_mode = attempt.scheme, attempt.gate_mode
    return [
        (q.variant_id, Shown.of(q.variant.as_served(), q.number, q.marks, scheme, gate_mode))
        for q in questions_of(attempt)
    ]


@login_not_required
@require_GET
def worker(request: HttpRequest) -> HttpResponse:
    """Not under /static/, since a service worker controls only the pages in its own folder."""
    script = (settings.ASSETS_DIR / "static/js/quiz/worker.js").read_bytes()
    return HttpResponse(script, "text/javascript; charset=utf-8")


@cost(Cost.SAVE)
@require_POST
def save(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    """Status 200 means that every change is committed. With no changes it is only a read."""
    now = arrival(request)
    if request.META.get("HTTP_X_QUIZ_STUDENT", str(request.user.pk)) != str(request.user.pk):
        # Not 404, which tells a browser that the attempt is gone and its answers may be dropped.
        return plain_text("Someone else is signed in on this browser.", 401)
    attempt = _own_attempt(request, attempt_id)
    try:
        sent = Save.model_validate_json(request.body)
        saving.save(attempt, sent.changes, now, sent.submit)
        watching.note_times_left(attempt, sent.left)
    except ValidationError:
        return plain_text("That save could not be read.", 400)
    except Refused as refusal:
        return plain_text(str(refusal), 400)
    except saving.AheadOfTheClock:
        return HttpResponse(to_json(_state(attempt, now)), "application/json", 409)
    return HttpResponse(to_json(_state(attempt, now)), "application/json")


def _state(attempt: Attempt, arrived: datetime) -> dict[str, Any]:
    return {
        "now": stamp_of(timezone.now()),
        "deadline": attempt.deadline and stamp_of(attempt.deadline),
        "ended": not attempt.is_running(arrived),
        "sheet": attempt.sheet,
        "left": attempt.times_left,
    }
