"""The questions that a student has practised."""

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import render

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.models import Answer, ServedVariant, Status
from quizbank.bank.models import Topic, by_section
from quizbank.site.http import page_of

PAGE_SIZE = 30


def history(request: SignedInRequest) -> HttpResponse:
    variants = ServedVariant.objects.filter(student=request.user.pk, in_quiz=False)
    topics = list(Topic.objects.filter(pk__in=variants.values("version__topic")).defer("note"))
    topic = next((each for each in topics if each.slug == request.GET.get("topic")), None)
    if topic:
        variants = variants.filter(version__topic=topic)
    if wrong_only := bool(request.GET.get("wrong")):
        answers = Answer.objects.current().filter(variant=OuterRef("pk"))
        given_up = Q(finished=True) & ~Exists(answers.exclude(part__contains="."))
        variants = variants.filter(Exists(answers.filter(status=Status.INCORRECT)) | given_up)
    variants = (
        variants.select_related("version__topic")
        .defer("version__source", "version__topic__note")
        .prefetch_related(Prefetch("answers", Answer.objects.current().order_by("try_number")))
        .order_by("-pk")
    )
    page = page_of(request, variants, PAGE_SIZE)
    context = {
        "page": page,
        "rows": [(served, *outcome_of(served)) for served in page],
        "sections": by_section(topics),
        "topic": topic,
        "wrong_only": wrong_only,
    }
    return render(request, "practice/history.html", context)


def outcome_of(served: ServedVariant) -> tuple[str, str]:
    """A few words on how it went, and their tone. Its current answers must be prefetched."""
    only = served.record.get("only")
    parts = {only} if only else {part.name for part in served.published.template.parts}
    answers = [answer for answer in served.answers.all() if answer.part in parts]
    last_tries = {answer.part: answer.status for answer in answers}
    right = sum(status == Status.CORRECT for status in last_tries.values())
    if not served.finished:
        return "Unfinished" if answers else "Not answered", ""
    if Status.AWARDED in last_tries.values():
        return Status.AWARDED.label, ""
    if right == len(parts):
        return "Correct" if right == len(answers) else "Correct on a retry", "good"
    if right:
        return "Partly correct", "warn"
    return ("Incorrect", "bad") if answers else ("Solution shown", "")
