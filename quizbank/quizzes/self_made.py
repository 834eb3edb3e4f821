"""Practice quizzes that students set themselves, from what they may practise."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from django.db import transaction

from grading.mastery import Learner, weakest
from grading.mastery.planning import MINUTES_A_QUESTION
from quizbank.answers.models import ServedVariant
from quizbank.bank.catalogue import Catalogue, Entry
from quizbank.quizzes.exam_mix import exam_slots, in_proportion, versions_of
from quizbank.quizzes.models import Attempt, Question
from quizbank.quizzes.papers import Plan, Slot
from quizbank.site.refusal import Refused

WEAK_TOPICS = 3
NO_QUESTIONS = "There are no questions for that quiz. Choose other topics."


@dataclass(frozen=True, slots=True)
class Recipe:
    title: str
    plan: Plan
    minutes: int | None  # None: untimed


@dataclass(frozen=True, slots=True)
class Mock:
    title: str
    one_mark: int  # questions
    two_marks: int
    minutes: int


MOCKS = {
    "gate": Mock("GATE-style sectional test", 5, 10, 45),  # a quarter of a paper
    "mock": Mock("90-minute mock", 13, 18, 90),  # the 49 marks of a paper that the bank covers
}


def on_topics(
    title: str,
    catalogue: Catalogue,
    topics: Sequence[str],
    rng: Random,
    *,
    length: int = 10,
    minutes: int | None = None,
    gate_mode: bool = False,
) -> Recipe:
    """The questions are shared evenly among the topics."""
    even = {topic: 1 for topic in _shuffled_in_sections(catalogue, rng) if topic in topics}
    if gate_mode:
        slots = exam_slots(catalogue, even, length, length // 2, rng)
    else:
        pools: dict[str, list[Entry]] = {}
        for entry in catalogue.entries.values():
            pools.setdefault(entry.topic, []).append(entry)
        turns = in_proportion(even, length, rng) if even else []
        slots = [Slot(versions_of(pools[topic])) for topic in turns]
    if not slots:
        raise Refused(NO_QUESTIONS)
    plan = Plan(tuple(slots), gate_mode, shuffled=not gate_mode)
    return Recipe(title, plan, minutes or MINUTES_A_QUESTION * length)


def on_weakest(catalogue: Catalogue, learner: Learner, rng: Random) -> Recipe:
    if topics := weakest(learner, catalogue.topics)[:WEAK_TOPICS]:
        return on_topics("My weakest topics", catalogue, topics, rng)
    return on_topics("All topics, since none is weak", catalogue, list(catalogue.topics), rng)


def like_the_exam(mock: Mock, catalogue: Catalogue, rng: Random) -> Recipe:
    weights = {
        slug: catalogue.topics[slug].weight for slug in _shuffled_in_sections(catalogue, rng)
    }
    slots = exam_slots(catalogue, weights, mock.one_mark + mock.two_marks, mock.two_marks, rng)
    if not slots:
        raise Refused(NO_QUESTIONS)
    return Recipe(mock.title, Plan(tuple(slots), gate_mode=True), mock.minutes)


def _shuffled_in_sections(catalogue: Catalogue, rng: Random) -> list[str]:
    topics = catalogue.topics
    return sorted(topics, key=lambda slug: (topics[slug].section, rng.random()))


def second_go(attempt: Attempt, questions: Sequence[Question], catalogue: Catalogue) -> Recipe:
    """What lost marks. For a template kept for quizzes, another on its topic stands in."""
    missed = [question for question in questions if (question.score or 0) < question.marks]
    asked = {question.variant.published.template_id for question in questions}
    unasked = [entry for entry in catalogue.entries.values() if entry.template_id not in asked]
    plan = Plan((), attempt.gate_mode)
    slots: list[Slot] = []
    for question in missed:
        version = question.variant.published
        marks = question.marks if attempt.gate_mode else None
        same = [e for e in catalogue.entries.values() if e.template_id == version.template_id]
        alike = [entry for entry in unasked if entry.topic == version.topic.slug]
        choices = (
            Slot(versions_of(same), marks, question.variant.record.get("only", "")),
            Slot(versions_of(alike), marks),
        )
        slots += islice(filter(plan.can_fill, choices), 1)
    if not slots:
        raise Refused("Those questions are kept for quizzes, and their topics have no others.")
    minutes = MINUTES_A_QUESTION * len(slots)
    return Recipe("What went wrong, on new numbers", Plan(tuple(slots), attempt.gate_mode), minutes)


@transaction.atomic
def discard(attempt: Attempt) -> None:
    """As if it had never been started. Nothing of it has been marked yet."""
    unended = Attempt.objects.self_made().filter(pk=attempt.pk, ended_at=None)
    if not unended.select_for_update().values_list("pk"):
        raise Refused("That practice quiz has already ended.")
    variants = ServedVariant.objects.filter(question__attempt=attempt)
    if variants.exclude(reports=None).exists():
        raise Refused("Your problem report needs its question, so submit this quiz instead.")
    served = list(variants.values_list("pk", flat=True))
    unended.delete()
    ServedVariant.objects.filter(pk__in=served).delete()
