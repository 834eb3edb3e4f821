"""What a topic needs from a student, and which topics are weak."""

from collections.abc import Iterable
from enum import Enum, auto

from .learner import Learner, TopicRecord
from .scoring import VARIETY_NEEDED

WEAK_FROM = 0.06  # one slip while learning reaches this, and about four right answers clear it
NEARLY_SCORE = 0.7  # about two right answers short of mastery


class Need(Enum):
    REVIEW = auto()
    REPAIR = auto()  # it is weak
    FINISH = auto()  # it is nearly mastered
    EVIDENCE = auto()  # it is going well, on too few answers to tell
    START = auto()
    NOTHING = auto()


def weakness(record: TopicRecord) -> float:
    """Recent errors, weighed by how much is left to learn. A low score alone is not weakness."""
    return record.doubt * (1 - record.score) if record.due_at is None else 0


def is_weak(record: TopicRecord) -> bool:
    return weakness(record) >= WEAK_FROM


def need_of(record: TopicRecord, now: float) -> Need:
    if record.due_at is not None:
        return Need.REVIEW if now >= record.due_at else Need.NOTHING
    if is_weak(record):
        return Need.REPAIR
    if not record.answers:
        return Need.START
    if record.score >= NEARLY_SCORE and record.variety >= VARIETY_NEEDED:
        return Need.FINISH
    return Need.EVIDENCE


def weakest(learner: Learner, topics: Iterable[str]) -> list[str]:
    """The weak topics and no others: the weakest first, and of equals the latest to go wrong."""
    records = {topic: learner.record(topic) for topic in topics}
    return sorted(
        (topic for topic, record in records.items() if is_weak(record)),
        key=lambda topic: (weakness(records[topic]), records[topic].wrong_at or 0),
        reverse=True,
    )
