"""A student's own progress. Nothing here may give away a result that is not released."""

import numpy as np
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.struggles import learner_to_advise
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import by_section
from quizbank.dashboards import digests
from quizbank.dashboards.cohort import periods_for, topics_for
from quizbank.dashboards.facts import Column
from quizbank.dashboards.recurring import recurring_mistakes
from quizbank.dashboards.trends import History
from quizbank.practice.browsing import listed_topics
from quizbank.quizzes.releasing import answers_open_to
from quizbank.quizzes.settling import settle_student
from quizbank.site.http import page_of

MOST_MISTAKES = 5
ATTEMPTS_A_PAGE = 10


@require_GET
def progress(request: SignedInRequest) -> HttpResponse:
    student, now = request.user, timezone.now()
    settle_student(student, now)
    facts, _ = digests.load([student.pk])
    explained = np.isin(
        facts[Column.ID], list(answers_open_to(student).values_list("pk", flat=True))
    )
    released = facts.where(explained | (facts[Column.STEP] > 0))
    recurring = recurring_mistakes(answers_open_to(student), now, MOST_MISTAKES)

    learner, catalogue = learner_to_advise(student.pk), catalogue_for(student)
    topics = topics_for(student, released)
    listed = {title: listed_topics(learner, own) for title, own in by_section(topics).items()}
    standings = [row.standing for rows in listed.values() for row in rows]
    history = History.of(released, released, topics, periods_for(released, None, now.date()))
    attempts = (
        student.attempts.without_previews().graded().defer("sheet").order_by("-ended_at", "-pk")
    )
    context = {
        "answers": len(released),
        "counted": sum(found.answers for found in standings),
        "mastered": sum(found.due_at is not None for found in standings),
        "topics": len(standings),
        "sections": listed,
        "weak": [row for rows in listed.values() for row in rows if row.weak],
        "catalogue": catalogue,
        "trend": history.overall(),
        "topics_averaged": history.topics_averaged,
        "recurring": recurring,
        "page": page_of(request, attempts, ATTEMPTS_A_PAGE),
    }
    return render(request, "dashboards/progress.html", context)
