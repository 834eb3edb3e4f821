"""Giving up, or failing after help. It moves no score, but it shows where work is needed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .learner import Learner, Miss
from .scoring import DOUBT_KEPT, DOUBT_RAISED

STRUGGLES_REMEMBERED = 30


class Struggle(NamedTuple):
    topic: str
    template: str
    at: float
    right: int  # the student's right answers in the topic, at the time
    question: int  # and their count of questions


def with_struggles(learner: Learner, struggles: Sequence[Struggle]) -> Learner:
    """The learner to give advice on, and never to store.

    Each struggle raises doubt as a wrong answer does, and fades with each right answer since. Until
    there is one, its question is also a miss to come back to.
    """
    if not struggles:
        return learner
    advised = replace(learner, topic_rows=(rows := dict(learner.topic_rows)))
    misses = {miss.template: miss for miss in learner.misses}
    times: Counter[str] = Counter()
    for each in struggles:
        record = advised.record(each.topic)
        since = max(record.right - each.right, 0)
        rows[each.topic] = record._replace(
            doubt=record.doubt + DOUBT_RAISED * (1 - record.doubt) * DOUBT_KEPT**since,
            wrong_at=max(record.wrong_at or 0, each.at),
            last_at=record.last_at or each.at,
        )
        if not since:
            times[each.template] += 1
            # Struggles add no question to the count, so each later one stands for one.
            later = sum(other.at > each.at for other in struggles)
            misses[each.template] = Miss(
                each.topic, each.template, "", "", each.question - later, times[each.template]
            )
    return replace(advised, miss_rows=list(misses.values()))
