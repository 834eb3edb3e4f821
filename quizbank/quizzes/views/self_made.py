"""The quizzes that students set themselves: what each is, and starting it."""

from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.answers.struggles import learner_to_advise
from quizbank.bank.catalogue import catalogue_for
from quizbank.quizzes import self_made, starting
from quizbank.quizzes.forms import OwnQuizForm
from quizbank.site.costs import Cost, cost
from quizbank.site.http import reporting_refusal
from quizbank.site.refusal import Refused


@dataclass(frozen=True, slots=True)
class Offer:
    """What a quiz is, to be read before its clock starts."""

    title: str
    covers: str
    length: int = 10
    minutes: int = 30
    mock: self_made.Mock | None = None

    @classmethod
    def of(cls, mock: self_made.Mock, covers: str) -> "Offer":
        return cls(mock.title, covers, mock.one_mark + mock.two_marks, mock.minutes, mock)

    @property
    def out_of(self) -> int:
        return self.mock.one_mark + 2 * self.mock.two_marks if self.mock else 0


OFFERS = {
    "mock": Offer.of(
        self_made.MOCKS["mock"], "Machine learning and its mathematics, as in GATE DA"
    ),
    "gate": Offer.of(self_made.MOCKS["gate"], "The exam's mix, in a quarter of a paper"),
    "quick": Offer("Quick 10", "Spread over all topics"),
    "weakest": Offer("My weakest topics", "Up to three topics where you have lately gone wrong"),
}


@cost(Cost.PAGE, post=Cost.SLOW)
def ready_made(request: SignedInRequest) -> HttpResponse:
    """A GET says what the quiz is. A POST starts it."""
    catalogue, rng = catalogue_for(request.user), SystemRandom()
    form = request.POST if request.method == "POST" else request.GET
    kind, slug = form.get("kind", ""), form.get("topic", "")
    if kind in OFFERS:
        offer, topics = OFFERS[kind], list(catalogue.topics)
    elif slug in catalogue.topics:
        offer, topics = Offer(catalogue.topics[slug].title, "One topic", 5, 15), [slug]
    else:
        messages.error(request, "Choose a topic first.")
        return redirect("quizzes:home")
    if request.method != "POST":
        running = starting.running_practice(request.user, timezone.now())
        context = {"offer": offer, "kind": kind, "topic": slug, "running": running}
        return render(request, "quizzes/ready_made.html", context)

    def recipe() -> self_made.Recipe:
        if offer.mock:
            return self_made.like_the_exam(offer.mock, catalogue, rng)
        if kind == "weakest":
            return self_made.on_weakest(catalogue, learner_to_advise(request.user.pk), rng)
        return self_made.on_topics(offer.title, catalogue, topics, rng, length=offer.length)

    return start_practice(request, recipe)


@cost(Cost.PAGE, post=Cost.SLOW)
def own_quiz(request: SignedInRequest) -> HttpResponse:
    catalogue = catalogue_for(request.user)
    form = OwnQuizForm(catalogue, request.POST or None)
    if not form.is_valid():
        running = starting.running_practice(request.user, timezone.now())
        return render(request, "quizzes/own.html", {"form": form, "running": running})
    chosen = form.cleaned_data
    return start_practice(
        request, lambda: self_made.on_topics("My own quiz", catalogue, rng=SystemRandom(), **chosen)
    )


@require_POST
def discard(request: SignedInRequest, attempt_id: int) -> HttpResponse:
    attempt = get_object_or_404(request.user.attempts.self_made(), pk=attempt_id)
    with reporting_refusal(request):
        self_made.discard(attempt)
        messages.success(request, f"“{attempt.title}” is discarded. You can start another.")
    return redirect("quizzes:home")


def start_practice(request: SignedInRequest, make: Callable[[], self_made.Recipe]) -> HttpResponse:
    now = timezone.now()
    try:
        recipe = make()
        attempt = starting.start_practice(
            request.user, recipe.title, recipe.plan, recipe.minutes, now, SystemRandom()
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("quizzes:home")
    is_a_double_click = attempt.title == recipe.title and not attempt.revision
    if attempt.started_at != now and not is_a_double_click:
        messages.info(request, f"“{attempt.title}” was under way. Submit or discard it first.")
    return redirect("quizzes:attempt", attempt.pk)
