"""The Questions tab: the quiz's items on one side, and the templates on offer on the other."""

from collections.abc import Callable
from random import SystemRandom
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.display import PartView
from quizbank.bank.models import Template
from quizbank.courses.roles import Can
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.models import Item, Quiz
from quizbank.quizzes.papers import Plan, Slot
from quizbank.quizzes.pins import versions_of
from quizbank.quizzes.teaching import building, exposure
from quizbank.quizzes.teaching.access import taught_quiz
from quizbank.quizzes.teaching.finding import Finder
from quizbank.quizzes.teaching.forms import ItemForm, cleaned
from quizbank.quizzes.teaching.lines import outline
from quizbank.site.http import from_htmx, page_of, whole_number
from quizbank.site.refusal import Refused

PAGE_SIZE = 12


@require_GET
def questions(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id, Can.SEE_KEYS)
    finder = Finder(quiz, request.GET)
    page = page_of(request, finder.found, PAGE_SIZE)
    templates = Template.objects.select_related("topic", "owner").in_bulk(list(page))
    context = {
        "quiz": quiz,
        "tab": "questions",
        "finder": finder,
        "page": page,
        "templates": [templates[pk] for pk in page],
        "named": set(quiz.items.values_list("template", flat=True)),
    }
    if from_htmx(request):
        return render(request, "quizzes/teaching/found.html", context)
    context |= outline(quiz) | {"sat": quiz.attempts.exists()}
    return render(request, "quizzes/teaching/questions.html", context)


@require_GET
def sample(request: SignedInRequest, quiz_id: int, template_id: int) -> HttpResponse:
    """One variant as this quiz would serve it, with its keys. Nothing is stored."""
    quiz = taught_quiz(request.user, quiz_id, Can.SEE_KEYS)
    named = quiz.items.filter(template=template_id)
    item = named.filter(pk=whole_number(request.GET.get("line"))).first()
    if item is None and course_templates(quiz.course_id).filter(pk=template_id).exists():
        item = Item(pk=0, template_id=template_id)  # as it would be if added now
    item = item or get_list_or_404(named)[0]
    slot = Slot(tuple(versions_of(quiz, [item])[item.pk]), part=request.GET.get("part", ""))
    context: dict[str, Any] = {"quiz": quiz, "tab": "questions", "in_dialog": from_htmx(request)}
    try:
        variant = Plan((slot,), quiz.gate_mode).draw(SystemRandom())[0].variant
    except Refused:
        pass  # the page says that there is no sample
    else:
        views = [PartView(part, locked=True, revealed=True) for part in variant.parts]
        context |= {"variant": variant, "views": views}
    page = "sample" if from_htmx(request) else "sample_page"
    return render(request, f"quizzes/teaching/{page}.html", context)


@require_POST
def add_template(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    offered = course_templates(quiz.course_id).in_use().exclude(current=None)
    template = get_object_or_404(offered, pk=whole_number(request.POST.get("template")))
    item = Item(template=template, marks=building.usual_marks(quiz, template))
    news = f"Added “{template.title}”."
    return _edit(request, quiz, lambda: building.add(quiz, item, timezone.now()), news)


@require_POST
def add_pool(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)

    def add() -> None:
        chosen, pool = cleaned(ItemForm(request.POST)), Finder(quiz, request.POST).pool
        if pool is None:
            raise Refused("No question matches that pool.")
        pool.count, pool.marks = chosen["count"], chosen["marks"]
        building.add(quiz, pool, timezone.now())

    return _edit(request, quiz, add, "Added the pool.")


@require_POST
def change(request: SignedInRequest, quiz_id: int, item_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)

    def save() -> None:
        building.change(quiz, item_id, cleaned(ItemForm(request.POST)), timezone.now())

    return _edit(request, quiz, save, "Saved.", typing_in=item_id)


@require_POST
def move(request: SignedInRequest, quiz_id: int, item_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    step = -1 if request.POST.get("way") == "up" else 1
    return _edit(request, quiz, lambda: building.move(quiz, item_id, step), "The order is saved.")


@require_POST
def remove(request: SignedInRequest, quiz_id: int, item_id: int) -> HttpResponse:
    quiz = taught_quiz(request.user, quiz_id)
    return _edit(request, quiz, lambda: building.remove(quiz, item_id, timezone.now()), "Removed.")


@require_POST
def restore(request: SignedInRequest, quiz_id: int) -> HttpResponse:
    quiz, kept = taught_quiz(request.user, quiz_id), request.POST.get("line", "")
    return _edit(request, quiz, lambda: building.restore(quiz, kept, timezone.now()), "Put back.")


def _edit(
    request: SignedInRequest,
    quiz: Quiz,
    action: Callable[[], str | None],
    news: str,
    typing_in: int | None = None,
) -> HttpResponse:
    """Act, then bring the page up to date. An action that removes a line returns it, for Undo.

    While someone is typing the boxes stay put, unless a refusal must restore what is stored.
    """
    refused, removed, asked = False, None, set(quiz.items.values_list("pk", "part"))
    try:
        removed = action()
    except Refused as refusal:
        refused, news = True, str(refusal)
    paper = outline(quiz)
    # Only what is newly asked: the instructor may have put the rest back into practice.
    new = [line for line in paper["lines"] if (line.item.pk, line.item.part) not in asked]
    if quiz.published and new:
        news = f"{news} {exposure.hide_keys(quiz, new, request.user)}".strip()
    if not from_htmx(request):
        (messages.error if refused else messages.success)(request, news)
        return redirect("teaching:questions", quiz.pk)
    context = paper | {"news": news, "refused": refused, "typing_in": typing_in, "removed": removed}
    return render(request, "quizzes/teaching/edited.html", context)
