"""A built-in question that anyone can try, on the front page or by its link. Nothing is stored."""

import secrets
from dataclasses import dataclass
from random import Random
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_GET

from quizbank import engine
from quizbank.answers.display import PartView, marked_views, reading_response, typed_answers
from quizbank.answers.serving import draw_variant
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.versions import Published, published
from quizbank.practice.steps import TRIES_A_STEP, is_about_a_step, next_to_walk, walks_of
from quizbank.site.costs import Cost, cost
from quizbank.site.http import from_htmx, whole_number
from quizbank.site.throttle import throttle

SALT = "quizbank.practice.guest"


@dataclass(frozen=True, slots=True)
class Sample:
    ticket: str
    version: Published
    variant: engine.Variant

    @classmethod
    def drawn(cls, version_id: int) -> "Sample":
        return cls.of(signing.dumps([version_id, secrets.token_hex(8)], salt=SALT))

    @classmethod
    def of(cls, ticket: str) -> "Sample":
        """The seed is a keyed hash of the ticket, so the ticket says nothing about the key."""
        try:
            version_id, _ = signing.loads(ticket, salt=SALT)
        except signing.BadSignature:
            raise Http404 from None
        version = published(version_id)
        return cls(
            ticket, version, draw_variant(version, Random(salted_hmac(SALT, ticket).digest()))
        )


def _new_sample() -> Sample | None:
    """An easy built-in question on a core topic, where there is one."""
    catalogue = catalogue_for(None)
    entries = [entry for entry in catalogue.entries.values() if entry.built_in]
    easy = [e for e in entries if e.difficulty == 1 and catalogue.topics[e.topic].core]
    if not entries:
        return None
    return Sample.drawn(secrets.choice(easy or entries).version_id)


@cost(Cost.PRACTICE)
@login_not_required
@throttle(per_minute=1200)
def front(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        sample: Sample | None = Sample.of(request.POST.get("ticket", ""))
    elif request.user.is_authenticated:
        return redirect("courses:list" if request.user.can_teach else "today:home")
    else:
        sample = _new_sample()
    name = "practice/sample.html" if from_htmx(request) else "practice/front.html"
    return render(request, name, _context(sample, request.POST) if sample else {})


@cost(Cost.PRACTICE)
@login_not_required
@require_GET
@throttle(per_minute=1200)
def shared(request: HttpRequest, slug: str) -> HttpResponse:
    for entry in catalogue_for(None).entries.values():
        if entry.built_in and entry.slug == slug:
            context = _context(Sample.drawn(entry.version_id), request.POST)
            return render(request, "practice/shared.html", context)
    raise Http404


def _context(sample: Sample, form: QueryDict) -> dict[str, Any]:
    """The form carries the hints and steps taken. A guest may ask for the solution in any case."""
    variant, typed = sample.variant, typed_answers(sample.variant, form)
    helped = "hint" in form or is_about_a_step(form)
    if "solution" in form:
        views = [PartView(p, typed[p.name], locked=True, revealed=True) for p in variant.parts]
    elif any(typed.values()) and not helped:
        views = marked_views(variant, typed)
    else:
        views = [PartView(part, typed[part.name]) for part in variant.parts]
    finished = any(view.revealed for view in views)
    taken = min(whole_number(form.get("hint", form.get("hints"))), variant.template.hint_count)
    tries = {
        step.name: earlier[:TRIES_A_STEP]
        for part in variant.parts
        for step in part.template.steps
        if (earlier := form.getlist(f"tried-{step.name}"))
    }
    walks = walks_of(variant, form, tries)
    for walk in walks if is_about_a_step(form) else ():
        if new := walk.new_try(form):
            tries.setdefault(new[0].name, []).append(new[1])
    may_walk = taken or not variant.template.hint_count
    steps = {walk.part_name: walk.html(form, finished=finished) for walk in walks}
    return {
        "sample": sample,
        "parts": [(steps.get(view.part.name, ""), view) for view in views],
        "finished": finished,
        "hints": [variant.hint(index) for index in range(taken)],
        "more_hints": taken < variant.template.hint_count,
        "tries": tries.items(),
        "to_walk": may_walk and next_to_walk(variant.parts, walks),
        "nothing_sent": bool(form) and not (finished or helped or any(typed.values())),
        "asked_for": next((button for button in ("hint", "solution") if button in form), ""),
        "checked": bool(form) and not helped,
    }


@login_not_required
@require_GET
@throttle(per_minute=3000)
def reading(request: HttpRequest, ticket: str) -> HttpResponse:
    return reading_response(Sample.of(ticket).variant, request.GET, steps=True)
