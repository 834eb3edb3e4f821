"""While a student sits a closed-book quiz, the rest of the site is paused for them.

Every page is paused unless it is named in STAYS_OPEN, so a new one cannot give an answer away.
`User.may_be_sitting` comes with the user's row, so everyone else pays no query for this.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from quizbank.accounts.models import User
from quizbank.quizzes.models import Attempt, Quiz
from quizbank.site.http import from_script, plain_text
from quizbank.site.sql import rows
from quizbank.site.sql.queries import by_ids

# Whole namespaces, and single views.
STAYS_OPEN = {
    "accounts",
    "manual",
    "picture",
    "answers:reading",
    "lti:login",  # a student who has lost their session comes back through the LMS
    "lti:launch",
    "lti:enter",
    "regrading:report",  # which pauses any question but the paper's by itself
    "quizzes:quiz",
    "quizzes:start",
    "quizzes:attempt",  # which pauses a student's own quizzes by itself
    "quizzes:save",
    "quizzes:worker",
    "today:manifest",
    "today:worker",
}
PAUSED = "This is paused until you finish “{}”."


def is_closed_book(quiz: Quiz, minutes: int | None, deadline: datetime | None) -> bool:
    """A quiz that merely closes some day is not timed, unless it is an exam."""
    return not quiz.open_book and bool(minutes or (quiz.is_exam and deadline))


@by_ids
def _unended(student_id: int) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(student=student_id, ended_at=None).exclude(quiz=None)
    closed_book = ("minutes", "deadline", "quiz__open_book", "quiz__is_exam")
    return attempts.select_related("quiz").only("title", "ended_at", *closed_book)


def pause(request: HttpRequest, about: Attempt | None = None) -> HttpResponse | None:
    """What to send instead, if this person is sitting a closed-book quiz.

    A page `about` a course's quiz that they are sitting is never paused.
    """
    if not getattr(request.user, "may_be_sitting", False):
        return None
    now = timezone.now()
    if about and about.quiz_id and about.is_running(now):
        return None
    for attempt in _unended(request.user.pk):
        assert attempt.quiz
        if attempt.is_running(now) and is_closed_book(
            attempt.quiz, attempt.minutes, attempt.deadline
        ):
            if request.path == reverse("quizzes:review", args=[attempt.pk]):
                return redirect("quizzes:attempt", attempt.pk)
            if from_script(request):
                return plain_text(PAUSED.format(attempt.title), 403)
            return render(request, "quizzes/paused.html", {"attempt": attempt}, status=403)
    return None


class PauseMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> Any:
        match = request.resolver_match
        if match and STAYS_OPEN.isdisjoint((match.namespace, match.view_name)):
            return pause(request)
        return None


def note_sitting(student_id: int) -> None:
    """Call this in the transaction that starts or reopens an attempt at a course's quiz."""
    rows.update(User(pk=student_id), {"may_be_sitting": True})


def note_who_has_finished() -> None:
    """Periodic. The lock keeps a start from slipping in between the look and the write."""
    unended = Attempt.objects.filter(ended_at=None).exclude(quiz=None)
    finished = User.objects.filter(may_be_sitting=True).exclude(pk__in=unended.values("student"))
    if finished.exists():
        with transaction.atomic():
            held = list(finished.select_for_update(no_key=True).values_list("pk", flat=True)[:5000])
            finished.filter(pk__in=held).update(may_be_sitting=False)
