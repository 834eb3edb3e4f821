"""Fitting what is left to learn into the days that remain, and one day's share of it."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice, zip_longest
from typing import NamedTuple

from .choosing import MOST_RETRIES, Reason, reason_for
from .learner import Learner
from .levels import standing
from .needs import weakest

MINUTES_A_QUESTION = 3
REVISITING_SHARE = 0.25  # of a plan's time, kept for reviews and missed questions
MASTERED_CHANCE = 0.9  # what a mastered topic is taken to earn
LEAST_GAIN = 0.1  # of a topic's marks: a likely topic is still worth making sure of
TOPICS_A_DAY = 3
STARTED_FROM = 2  # answers: the one in a placement test is no start
MOST_IN_HAND = 4  # started topics, past which a day opens no new one


@dataclass(frozen=True, slots=True)
class Work:
    """What mastering one topic would take, and bring."""

    topic: str
    questions: int
    marks: float

    @property
    def worth(self) -> float:
        return self.marks / self.questions


def work_left(learner: Learner, topic: str, weight: float, chance: float) -> Work | None:
    """`chance` is that of a right answer today. It is taken to rise evenly as the student works."""
    if not (to_go := standing(learner, topic, 0).to_go):
        return None
    questions = math.ceil(to_go / ((chance + MASTERED_CHANCE) / 2))
    return Work(topic, questions, weight * max(MASTERED_CHANCE - chance, LEAST_GAIN))


def fit(work: Sequence[Work], days: int, minutes: int) -> tuple[list[Work], list[Work]]:
    """What fits, taken in the order given, and what is left out."""
    room = days * minutes / MINUTES_A_QUESTION * (1 - REVISITING_SHARE)
    fitted, left_out = [], []
    for each in work:
        if each.questions <= room:
            room -= each.questions
            fitted.append(each)
        else:
            left_out.append(each)
    return fitted, left_out


def minutes_needed(work: Sequence[Work]) -> float:
    return sum(each.questions for each in work) * MINUTES_A_QUESTION / (1 - REVISITING_SHARE)


class Task(NamedTuple):
    """One question of a day's session."""

    reason: Reason
    topic: str
    template: str = ""  # a missed one; otherwise it is chosen when its turn comes


def day_of(
    learner: Learner,
    order: Sequence[str],
    offered: Mapping[str, Collection[str]],
    *,
    length: int,
    until: float,
) -> list[Task]:
    """A session of `length` questions, for a day that ends at `until`.

    `order` has the topics of the plan, the most pressing first. `offered` has the templates of each
    topic that may be asked. Reviews and misses come first, but leave a third of the day for the
    plan.
    """
    due = {topic: at for topic in offered if (at := learner.record(topic).due_at) and at < until}
    reviews = [Task(Reason.DUE, topic) for topic in sorted(due, key=due.__getitem__)]
    misses = [
        Task(Reason.MISTAKE, miss.topic, miss.template)
        for miss in learner.misses
        if miss.times <= MOST_RETRIES and miss.template in offered.get(miss.topic, ())
    ]
    focus = _focus(learner, [topic for topic in order if topic in offered])
    kept = math.ceil(length / 3) if focus else 0
    revisits = sorted(
        islice(_in_turn(reviews, misses), length - kept), key=lambda task: bool(task.template)
    )
    upkeep = sorted(offered, key=lambda topic: learner.record(topic).last_at)
    rest = islice(cycle(focus or [t for t in upkeep if t not in due]), length - len(revisits))
    return [*revisits, *(Task(reason_for(learner.record(topic), 0), topic) for topic in rest)]


def _focus(learner: Learner, order: Sequence[str]) -> list[str]:
    """The weakest topic, the most pressing, the next new one, and then those in hand."""
    weak = weakest(learner, order)
    in_hand = [topic for topic in order if learner.record(topic).answers >= STARTED_FROM]
    new = [topic for topic in order if topic not in in_hand]
    opened = new[: len(in_hand) < MOST_IN_HAND]
    return list(dict.fromkeys([*weak[:1], *order[:1], *opened, *in_hand, *new[:2]]))[:TOPICS_A_DAY]


def _in_turn(*lists: Sequence[Task]) -> Iterator[Task]:
    return filter(None, chain.from_iterable(zip_longest(*lists)))
