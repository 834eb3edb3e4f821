"""Getting a question and answering it."""

from datetime import datetime
from functools import partial
from random import Random, SystemRandom
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.backends.utils import csrf_input
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.access import own_variant
from quizbank.answers.display import typed_answers
from quizbank.answers.models import ServedVariant, Status
from quizbank.answers.serving import choose_template, draw_variant
from quizbank.answers.struggles import learner_to_advise, note_struggle
from quizbank.bank.catalogue import Entry, catalogue_for
from quizbank.bank.versions import published
from quizbank.practice.bookmarks import bookmark_form
from quizbank.practice.page import question_context
from quizbank.practice.question import OvertakenError, Question
from quizbank.practice.series import Ask, Series, find_series, series_or_404
from quizbank.practice.steps import is_about_a_step
from quizbank.schedule.taught import taught_so_far
from quizbank.site.costs import Cost, arrival, cost
from quizbank.site.fragments import fragment
from quizbank.site.http import from_htmx, go_to, whole_number
from quizbank.site.paths import path_to
from quizbank.site.refusal import Refused
from quizbank.site.sql import rows


@cost(Cost.PRACTICE)
@require_POST
def next_question(request: SignedInRequest) -> HttpResponse:
    """Serve the `template` asked for, or else pick one: within `topic`, and not `after` again.

    `easier` names a template, and asks for an easier one on its topic.
    """
    now, rng = timezone.now(), SystemRandom()
    if name := request.POST.get("series"):
        return _next_in_series(request, series_or_404(request.user, name), now, rng)
    catalogue = catalogue_for(request.user)
    topic = request.POST.get("topic", "")
    asked = catalogue.entries.get(whole_number(request.POST.get("template")))
    entry, reason = asked or _easier(request, rng), ""
    if entry is None:
        if not catalogue.topics or (topic and topic not in catalogue.topics):
            messages.warning(request, "There are no practice questions there. Pick another topic.")
            return go_to(request, path_to("practice:topics"))
        avoid = request.POST.getlist("after")
        learner = learner_to_advise(request.user.pk)
        taught = [] if topic else taught_so_far(request.user, now)
        choice = choose_template(
            learner, catalogue, now=now, rng=rng, topic=topic, avoid=avoid, taught=taught
        )
        entry, reason = choice.entry, "" if topic else choice.reason
    ask = Ask(entry.version_id, reason)
    return _go_to_question(request, _serve(request, ask, now, rng, stays_in_topic=bool(topic)), now)


def _next_in_series(
    request: SignedInRequest, series: Series, now: datetime, rng: Random
) -> HttpResponse:
    """The `place` asked for, or else the first that is still to do `after_place`."""
    asked, after = (whole_number(request.POST.get(name)) for name in ("place", "after_place"))
    easier = _easier(request, rng) if series.allows_easier else None
    asked = after if easier else asked
    place = asked if asked in series.places else series.place_after(after)
    if place is None:
        return go_to(request, series.url)
    if served := series.unfinished_at(place):
        return _go_to_question(request, Question.load(served), now, series)
    try:
        ask = Ask(easier.version_id) if easier else series.ask(place, now, rng)
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return go_to(request, series.url)
    question = _serve(request, ask, now, rng, series=series.name, place=place)
    return _go_to_question(request, question, now, series)


def _easier(request: SignedInRequest, rng: Random) -> Entry | None:
    """One of the next level down, or failing that of the easiest that the topic has."""
    if "easier" not in request.POST:
        return None
    entries = catalogue_for(request.user).entries
    if (missed := entries.get(whole_number(request.POST["easier"]))) is None:
        return None
    others = [each for each in entries.values() if each.topic == missed.topic and each != missed]
    levels = [each.difficulty for each in others]
    below = [level for level in levels if level < missed.difficulty]
    level = max(below, default=min(levels, default=0))
    return rng.choice([each for each in others if each.difficulty == level] or [missed])


def _serve(request: SignedInRequest, ask: Ask, now: datetime, rng: Random, **more: Any) -> Question:
    variant = draw_variant(published(ask.version_id), rng, only=ask.only)
    served = ServedVariant(
        student_id=request.user.pk,
        version_id=ask.version_id,
        record=variant.record(),
        served_at=now,
        reason=ask.reason,
        course_id=ask.course_id,
        **more,
    )
    return Question(rows.insert(served), variant)


def _go_to_question(
    request: SignedInRequest, question: Question, now: datetime, series: Series | None = None
) -> HttpResponse:
    url = path_to("practice:question", question.served.pk)
    if not from_htmx(request):
        return redirect(url)
    response = _render(
        request, question_context(question, now, form=QueryDict(), typed={}, series=series)
    )
    response["HX-Push-Url"] = url
    return response


@cost(Cost.PRACTICE)
@require_http_methods(["GET", "POST"])
def question(request: SignedInRequest, variant_id: int) -> HttpResponse:
    now = arrival(request)  # homework is due by when it reached us
    while True:  # a question changes only so many times, so this ends
        served = own_variant(request.user, variant_id)
        if served.in_quiz:
            raise Http404
        question = Question.load(served)
        typed = typed_answers(question.variant, request.POST)
        checked, change, was_open = False, None, not served.finished
        try:
            if "hint" in request.POST:
                question.take_hint(whole_number(request.POST["hint"]))
            elif "solution" in request.POST:
                question.show_solution()
            elif is_about_a_step(request.POST):
                question.take_steps(request.POST, now)
            elif request.method == "POST":
                checked, change = True, question.check(typed, now)
        except OvertakenError:
            continue
        if was_open and request.method == "POST" and _is_struggle(question):
            note_struggle(served, now)
        series = find_series(request.user, served.series)
        context = question_context(
            question,
            now,
            form=request.POST,
            typed=typed,
            checked=checked,
            change=change,
            series=series,
        )
        return _render(request, context)


def _is_struggle(question: Question) -> bool:
    """It ended unsolved or went wrong after help, and no wrong answer has told mastery so."""
    wrong = [answer for answer in question.answers if answer.status == Status.INCORRECT]
    if wrong:
        return not any(answer.step for answer in wrong)
    return question.served.finished and not all(each.tries for each in question.progress)


def _render(request: SignedInRequest, context: dict[str, Any]) -> HttpResponse:
    body = partial(fragment, "practice/question_body.jinja", **context)
    if from_htmx(request):
        return HttpResponse(body(whole_page=False))
    bookmark = bookmark_form(request, context["template_id"])
    whole = body(whole_page=True, csrf_input=csrf_input(request), bookmark=bookmark)
    return render(request, "practice/question.html", {"variant": context["variant"], "body": whole})
