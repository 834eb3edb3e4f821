"""The front page's question, which anyone can try. Nothing about it is stored."""

import secrets
from dataclasses import dataclass
from random import Random

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_GET

from quizbank import engine
from quizbank.answers.display import PartView, marked_views, reading_response, typed_answers
from quizbank.answers.serving import draw_variant
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.versions import Published, published
from quizbank.site.http import from_htmx
from quizbank.site.throttle import throttle

SALT = "quizbank.practice.guest"


@dataclass(frozen=True, slots=True)
class Sample:
    ticket: str
    version: Published
    variant: engine.Variant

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
    version_id = secrets.choice(easy or entries).version_id
    return Sample.of(signing.dumps([version_id, secrets.token_hex(8)], salt=SALT))


@login_not_required
@throttle(per_minute=1200)
def front(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        sample: Sample | None = Sample.of(request.POST.get("ticket", ""))
    elif request.user.is_authenticated:
        return redirect("practice:topics")
    else:
        sample = _new_sample()
    views = [PartView(part) for part in sample.variant.parts] if sample else []
    typed = typed_answers(sample.variant, request.POST) if sample else {}
    if sample and any(typed.values()):
        views = marked_views(sample.variant, typed)
    context = {
        "sample": sample,
        "views": views,
        "finished": any(view.revealed for view in views),
        "nothing_sent": request.method == "POST" and not any(typed.values()),
    }
    name = "practice/sample.html" if from_htmx(request) else "practice/front.html"
    return render(request, name, context)


@login_not_required
@require_GET
@throttle(per_minute=3000)
def reading(request: HttpRequest, ticket: str) -> HttpResponse:
    return reading_response(Sample.of(ticket).variant, request.GET)
