"""Topics, their notes and formulas, and search. Visitors may read all that is built in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from grading.mastery import Learner, Level, Standing, standing, weakest
from quizbank.accounts.access import SignedInRequest
from quizbank.answers.models import Answer, Status
from quizbank.answers.struggles import learner_to_advise
from quizbank.bank.catalogue import Catalogue, Entry, catalogue_for
from quizbank.bank.models import DIFFICULTIES, Section, Topic, by_section
from quizbank.practice.models import Bookmark
from quizbank.practice.notes import formulas_in, typeset
from quizbank.practice.search import LONGEST_QUERY, find, respelt
from quizbank.site.http import page_of
from quizbank.site.throttle import throttle

RESULTS_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class ListedTopic:
    topic: Topic
    standing: Standing
    weak: bool

    @property
    def summary(self) -> str:
        if not self.weak:
            return self.standing.summary
        return f"{self.standing.summary} · needs work" if self.standing.answers else "Needs work"


@dataclass(frozen=True, slots=True)
class ListedQuestion:
    entry: Entry
    topic_title: str = ""
    answers: int = 0  # those that counted
    right: int = 0
    tried: bool = False
    bookmarked: bool = False

    @property
    def difficulty(self) -> str:
        return DIFFICULTIES[self.entry.difficulty]


def listed_topics(learner: Learner, topics: list[Topic]) -> list[ListedTopic]:
    now, weak = timezone.now().timestamp(), weakest(learner, (topic.slug for topic in topics))
    return [
        ListedTopic(each, standing(learner, each.slug, now), each.slug in weak) for each in topics
    ]


def _catalogue(request: HttpRequest) -> Catalogue:
    if request.user.is_authenticated:
        return catalogue_for(request.user)
    return _built_in(catalogue_for(None))


@lru_cache(maxsize=1)
def _built_in(catalogue: Catalogue) -> Catalogue:
    entries = {pk: entry for pk, entry in catalogue.entries.items() if entry.built_in}
    return Catalogue({e.topic: catalogue.topics[e.topic] for e in entries.values()}, entries)


def _learner(request: HttpRequest) -> Learner:
    return learner_to_advise(request.user.pk) if request.user.pk else Learner()


def _topic(request: HttpRequest, slug: str) -> Topic:
    topic = get_object_or_404(Topic, slug=slug)
    if (
        topic.owner_id
        and topic.owner_id != request.user.pk
        and slug not in _catalogue(request).topics
    ):
        raise Http404
    return topic


def practice(request: SignedInRequest) -> HttpResponse:
    return index(request)


@login_not_required
def index(request: HttpRequest) -> HttpResponse:
    learner, topics = _learner(request), _catalogue(request).topics.values()
    sections = {title: listed_topics(learner, own) for title, own in by_section(topics).items()}
    return render(request, "practice/topics.html", {"sections": sections, "levels": list(Level)})


@login_not_required
def topic(request: HttpRequest, slug: str) -> HttpResponse:
    topic = _topic(request, slug)
    entries = [entry for entry in _catalogue(request).entries.values() if entry.topic == slug]
    entries.sort(key=lambda entry: (entry.difficulty, entry.title))
    records = _records(request.user.pk, topic) if request.user.pk else {}
    kept = Bookmark.objects.filter(student=request.user.pk or 0, template__topic=topic)
    bookmarked = set(kept.values_list("template", flat=True))
    questions = [
        ListedQuestion(
            entry, **records.get(entry.template_id, {}), bookmarked=entry.template_id in bookmarked
        )
        for entry in entries
    ]
    [row] = listed_topics(_learner(request), [topic])
    context = {"topic": topic, "row": row, "questions": questions, "note": typeset(topic.note)}
    return render(request, "practice/topic.html", context)


def _records(student_id: int, topic: Topic) -> Mapping[int, dict]:
    """A quiz's answer has a step only once its score is released."""
    counted = Q(step__isnull=False, status__in=[Status.CORRECT, Status.INCORRECT])
    rows = (
        Answer.objects.current()
        .filter(counted | Q(variant__in_quiz=False), student=student_id, topic=topic)
        .values_list("template")
        .annotate(all=Count("pk", counted), right=Count("pk", counted & Q(status=Status.CORRECT)))
    )
    return {pk: {"answers": answers, "right": right, "tried": True} for pk, answers, right in rows}


@login_not_required
def note(request: HttpRequest, slug: str) -> HttpResponse:
    topic = _topic(request, slug)
    if not topic.note:
        raise Http404
    return render(request, "practice/note.html", {"topic": topic, "note": typeset(topic.note)})


@login_not_required
@throttle(per_minute=1200)
def formulas(request: HttpRequest) -> HttpResponse:
    offered = list(Topic.objects.filter(slug__in=_catalogue(request).topics))
    topics = [topic for topic in offered if formulas_in(topic.note)]
    names = dict.fromkeys(topic.section for topic in topics)
    chosen = Section(asked) if (asked := request.GET.get("section")) in names else ""
    shown = by_section(topic for topic in topics if chosen in ("", topic.section))
    context = {
        "choices": [Section(name) for name in names],
        "chosen": chosen,
        "sections": {
            title: [(topic, typeset(formulas_in(topic.note))) for topic in own]
            for title, own in shown.items()
        },
    }
    return render(request, "practice/formulas.html", context)


@login_not_required
@throttle(per_minute=3000)
def search(request: HttpRequest) -> HttpResponse:
    query, catalogue = request.GET.get("q", "").strip()[:LONGEST_QUERY], _catalogue(request)
    topics, entries = find(query, catalogue)
    questions = [ListedQuestion(entry, catalogue.topics[entry.topic].title) for entry in entries]
    context = {
        "query": query,
        "respelt": "" if topics or entries else respelt(query, catalogue),
        "longest": LONGEST_QUERY,
        "topics": topics,
        "page": page_of(request, questions, RESULTS_A_PAGE),
    }
    return render(request, "practice/search.html", context)
