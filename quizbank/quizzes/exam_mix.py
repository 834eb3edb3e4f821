"""Places on a paper that follow GATE DA's mix of sections, marks and types of question.

It reads only the catalogue, so the size of the bank hardly matters.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from random import Random
from typing import TypeVar

from quizbank.bank.catalogue import Catalogue, Entry
from quizbank.bank.models import Section
from quizbank.quizzes.papers import Slot

K = TypeVar("K")

# In the papers of 2024 to 2026, as labelled by GATE DA Atlas (Ishaan Sandhwar, CC BY 4.0).
NAT_SHARES: Mapping[str, float] = {
    Section.MACHINE_LEARNING: 7 / 26,
    Section.PROBABILITY: 14 / 34,
    Section.LINEAR_ALGEBRA: 3 / 19,
    Section.CALCULUS: 6 / 15,
    Section.OTHER: 30 / 94,
}
MSQ_SHARE = 6 / 19  # of the rest
DIFFICULTIES = {1: (1, 2), 2: (2, 3)}  # that suit a question of so many marks


def in_proportion(weights: Mapping[K, float], count: int, rng: Random) -> list[K]:
    """In the order given. Each key, and each run of keys, comes within one of its share."""
    ends = list(accumulate(weights.values()))
    offset = rng.random()
    points = ((offset + at) / count * ends[-1] for at in range(count))
    return [next(k for k, end in zip(weights, ends, strict=True) if end >= at) for at in points]


def exam_slots(
    catalogue: Catalogue, weights: Mapping[str, float], length: int, two_marks: int, rng: Random
) -> list[Slot]:
    """`length` questions on the weighted topics, with those of one mark first. It may be empty."""
    pools: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in catalogue.entries.values():
        for exam_type in ("", *entry.exam_types) if entry.exam_types else ():
            pools[entry.topic, exam_type].append(entry)
    usable = {topic: weight for topic, weight in weights.items() if weight and (topic, "") in pools}
    if not usable:
        return []
    asked = []
    topics = in_proportion(usable, length, rng)
    for section, own in groupby(topics, lambda topic: catalogue.topics[topic].section):
        asked += _typed(list(own), NAT_SHARES[section], pools, rng)
    times, phase, slots = Counter(asked), rng.randrange(length), []
    for at, (topic, exam_type) in enumerate(asked):
        # Evenly along the list, so that each section has its share of the two-mark questions.
        marks = 1 + ((at * two_marks + phase) % length + two_marks >= length)
        pool = pools[topic, exam_type]
        suited = [entry for entry in pool if entry.difficulty in DIFFICULTIES[marks]]
        pool = suited if len(suited) >= times[topic, exam_type] else pool
        slots.append(Slot(versions_of(pool), Fraction(marks), exam_type=exam_type))
    return sorted(rng.sample(slots, length), key=lambda slot: slot.marks or 0)


def _typed(
    topics: Sequence[str], nat_share: float, pools: Mapping[tuple[str, str], object], rng: Random
) -> list[tuple[str, str]]:
    """Give each topic a type that it can supply, the scarcest first. "" stands for any."""
    rest = 1 - nat_share
    shares = {"MSQ": rest * MSQ_SHARE, "MCQ": rest * (1 - MSQ_SHARE), "NAT": nat_share}
    waiting, typed = rng.sample(topics, len(topics)), []
    for exam_type in in_proportion(shares, len(topics), rng):
        if topic := next((each for each in waiting if (each, exam_type) in pools), None):
            waiting.remove(topic)
            typed.append((topic, exam_type))
    return rng.sample(typed, len(typed)) + [(topic, "") for topic in waiting]


def versions_of(pool: Iterable[Entry]) -> tuple[int, ...]:
    return tuple(entry.version_id for entry in pool)
