"""Practice quizzes that students set themselves, from what they may practise."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle, islice
from random import Random

from grading.mastery import Learner, weakest
from quizbank.bank.catalogue import Catalogue, Entry
from quizbank.bank.versions import published
from quizbank.quizzes.models import Attempt, Question
from quizbank.quizzes.papers import Plan, Slot, gate_parts
from quizbank.site.refusal import Refused

MINUTES_A_QUESTION = 3
WEAK_TOPICS = 3
NO_QUESTIONS = "There are no questions for that quiz. Choose other topics."

# A quarter of a GATE paper: 25 marks in 45 minutes, with the one-mark questions first.
SECTIONAL = {1: "MCQ MCQ MCQ MSQ NAT", 2: "MCQ MCQ MCQ MSQ MSQ NAT NAT NAT NAT NAT"}
SECTIONAL_MINUTES = 45
DIFFICULTIES = {1: (1, 2), 2: (2, 3)}  # that suit a question of so many marks


@dataclass(frozen=True, slots=True)
class Recipe:
    title: str
    plan: Plan
    minutes: int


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
    pools: dict[str, list[Entry]] = {}
    for entry in catalogue.entries.values():
        if entry.topic in topics and (not gate_mode or _suits_gate(entry)):
            pools.setdefault(entry.topic, []).append(entry)
    if not pools:
        raise Refused(NO_QUESTIONS)
    turns = islice(cycle(rng.sample(list(pools.values()), len(pools))), length)
    if gate_mode:
        slots = [_gate_slot(pool, 1 + (2 * turn >= length)) for turn, pool in enumerate(turns)]
    else:
        slots = [Slot(_versions(pool)) for pool in turns]
    plan = Plan(tuple(slots), gate_mode, shuffled=not gate_mode)
    return Recipe(title, plan, minutes or MINUTES_A_QUESTION * length)


def on_weakest(catalogue: Catalogue, learner: Learner, rng: Random) -> Recipe:
    if topics := weakest(learner, catalogue.topics)[:WEAK_TOPICS]:
        return on_topics("My weakest topics", catalogue, topics, rng)
    return on_topics("All topics, since none is weak", catalogue, list(catalogue.topics), rng)


def sectional_test(catalogue: Catalogue, rng: Random) -> Recipe:
    """Each question goes to the topic that has waited longest, of those that can supply it."""
    usable = [entry for entry in catalogue.entries.values() if _suits_gate(entry)]
    if not usable:
        raise Refused(NO_QUESTIONS)
    waiting, slots = rng.sample(list(catalogue.topics), len(catalogue.topics)), []
    for marks, listed in SECTIONAL.items():
        types = listed.split()
        for exam_type in rng.sample(types, len(types)):
            of_type = [entry for entry in usable if _suits_gate(entry, exam_type)]
            pool = _worth(marks, of_type or usable)
            topic = min((entry.topic for entry in pool), key=waiting.index)
            waiting.remove(topic)
            waiting.append(topic)
            versions = _versions([entry for entry in pool if entry.topic == topic])
            slots.append(Slot(versions, Fraction(marks), exam_type=exam_type if of_type else ""))
    return Recipe("GATE-style sectional test", Plan(tuple(slots), True), SECTIONAL_MINUTES)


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
            Slot(_versions(same), marks, question.variant.record.get("only", "")),
            Slot(_versions(alike), marks),
        )
        slots += islice(filter(plan.can_fill, choices), 1)
    if not slots:
        raise Refused("Those questions are kept for quizzes, and their topics have no others.")
    minutes = MINUTES_A_QUESTION * len(slots)
    return Recipe("What went wrong, on new numbers", Plan(tuple(slots), attempt.gate_mode), minutes)


def _suits_gate(entry: Entry, exam_type: str = "") -> bool:
    return bool(gate_parts(published(entry.version_id).template, exam_type))


def _gate_slot(pool: Sequence[Entry], marks: int) -> Slot:
    return Slot(_versions(_worth(marks, pool)), Fraction(marks))


def _worth(marks: int, pool: Sequence[Entry]) -> Sequence[Entry]:
    return [entry for entry in pool if entry.difficulty in DIFFICULTIES[marks]] or pool


def _versions(pool: Sequence[Entry]) -> tuple[int, ...]:
    return tuple(entry.version_id for entry in pool)
