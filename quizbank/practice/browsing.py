"""The pages around practice: topics, revision notes and past questions."""

from functools import lru_cache

from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from grading.mastery import Level, standing
from quizbank.accounts.access import SignedInRequest
from quizbank.answers.mastery import learner_of
from quizbank.answers.models import Answer, ServedVariant, Status
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import Topic
from quizbank.engine.expressions import Run
from quizbank.engine.text import Text
from quizbank.site.http import page_of

PAGE_SIZE = 30


def topics(request: SignedInRequest) -> HttpResponse:
    learner, now = learner_of(request.user.pk), timezone.now().timestamp()
    rows = [
        (topic, standing(learner, slug, now))
        for slug, topic in catalogue_for(request.user).topics.items()
    ]
    groups = {
        "Core topics": [row for row in rows if row[0].core],
        "More topics": [row for row in rows if not row[0].core],
    }
    context = {"groups": groups, "levels": list(Level), "has_topics": bool(rows)}
    return render(request, "practice/topics.html", context)


def note(request: SignedInRequest, slug: str) -> HttpResponse:
    topic = get_object_or_404(Topic.objects.exclude(note=""), slug=slug)
    return render(request, "practice/note.html", {"topic": topic, "note": _typeset(topic.note)})


@lru_cache(maxsize=64)
def _typeset(markdown: str) -> str:
    return Text(markdown, ()).html({}, Run())


def history(request: SignedInRequest) -> HttpResponse:
    variants = (
        ServedVariant.objects.filter(student=request.user.pk, in_quiz=False)
        .select_related("version__topic")
        .defer("record", "version__source", "version__topic__note")
        .prefetch_related(Prefetch("answers", Answer.objects.current().order_by("try_number")))
        .order_by("-pk")
    )
    page = page_of(request, variants, PAGE_SIZE)
    rows = [(served, *_outcome(served)) for served in page]
    return render(request, "practice/history.html", {"page": page, "rows": rows})


def _outcome(served: ServedVariant) -> tuple[str, str]:
    """A few words on how it went, and their tone."""
    answers = served.answers.all()
    last_tries = {answer.part: answer.status for answer in answers}
    right = sum(status == Status.CORRECT for status in last_tries.values())
    if not served.finished:
        return "Unfinished" if answers else "Not answered", ""
    if Status.AWARDED in last_tries.values():
        return Status.AWARDED.label, ""
    if right == len(served.published.template.parts):
        return "Correct" if right == len(answers) else "Correct on a retry", "good"
    if right:
        return "Partly correct", "warn"
    return ("Incorrect", "bad") if answers else ("Solution shown", "")
