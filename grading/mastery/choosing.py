"""Which question to practise next, and why."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from .beliefs import Belief
from .learner import TEMPLATES_REMEMBERED, Learner, TopicRecord, tag
from .needs import Need, is_weak, need_of
from .prediction import own_log_odds

RETRY_SHARE = 0.3  # of the picks at which a mistake is waiting
RETRY_GAP = 2  # other questions in between, for each time that it was missed
MOST_RETRIES = 2
REVIEW_SHARE = 0.6  # of the other picks, while a topic is due
LEAST_NEW_SHARE = 0.18  # so that hard topics do not hold back the rest of the syllabus
WEAK_TOPIC_WEIGHT = 1.0  # flat, so that many errors do not crowd out unmet templates
UNMET_TOPIC_WEIGHT = 0.5
MASTERED_TOPIC_WEIGHT = 0.01
SAME_TOPIC_WEIGHT = 0.2  # mixing topics makes the student pick the method
UNMET_TEMPLATE_WEIGHT = 20
FITTING_LOG_ODDS = 1.0  # about three right answers in four


class Reason(StrEnum):
    MISTAKE = "mistake"
    DUE = "due"
    NEW = "new"
    WEAK = "weak"
    BUILDING = "building"
    NEARLY = "nearly"
    UNMET = "unmet"
    UPKEEP = "upkeep"

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]


_SENTENCES = {
    Reason.MISTAKE: "You missed one like this recently, so here is another try.",
    Reason.DUE: "This topic is due for review.",
    Reason.NEW: "This topic is new to you.",
    Reason.WEAK: "This topic gave you trouble lately.",
    Reason.BUILDING: "This topic is going well, and needs more answers to be sure.",
    Reason.NEARLY: "You are close to mastering this topic.",
    Reason.UNMET: "You have mastered this topic, but not met this kind of question.",
    Reason.UPKEEP: "You have mastered this topic, and this keeps it fresh.",
}
_REASONS = {
    Need.REVIEW: Reason.DUE,
    Need.REPAIR: Reason.WEAK,
    Need.FINISH: Reason.NEARLY,
    Need.EVIDENCE: Reason.BUILDING,
    Need.START: Reason.NEW,
    Need.NOTHING: Reason.UPKEEP,
}


@dataclass(frozen=True, slots=True)
class Candidate:
    template: str
    topic: str
    difficulty: Belief  # the item term of a typical part, so a higher mean is easier
    guess_chance: float = 0.0


@dataclass(frozen=True, slots=True)
class Pick:
    candidate: Candidate
    reason: Reason
    mistake: str = ""  # the named mistake that the pick comes back to, if any


Topics = Mapping[str, Sequence[Candidate]]


def choose(
    learner: Learner,
    topics: Topics,
    *,
    now: float,
    rng: Random,
    avoid: Collection[str] = (),
    core: Collection[str] = (),
) -> Pick:
    """Pick a template from `topics`, which is in syllabus order.

    New topics open in that order, those in `core` first. A template in `avoid` is picked only
    when there is no other.
    """
    offered = _offered(topics, avoid) or _offered(topics, ())
    if not offered:
        raise ValueError("there is no template to choose from")
    if rng.random() < RETRY_SHARE and (retry := _retry(learner, offered)):
        return retry
    topic = _choose_topic(learner, offered, now, rng, core)
    record = learner.record(topic)
    candidate = _choose_template(
        offered[topic], record, own_log_odds(learner.ability, record, now), rng
    )
    return Pick(candidate, _reason(record, candidate, now))


def _offered(topics: Topics, avoid: Collection[str]) -> Topics:
    if avoid:
        topics = {
            topic: [candidate for candidate in candidates if candidate.template not in avoid]
            for topic, candidates in topics.items()
        }
    return {topic: candidates for topic, candidates in topics.items() if candidates}


def _retry(learner: Learner, topics: Topics) -> Pick | None:
    """The oldest remembered miss that has waited long enough."""
    for miss in learner.misses:
        waited = learner.questions - miss.question
        if miss.times <= MOST_RETRIES and waited >= RETRY_GAP * miss.times:
            for candidate in topics.get(miss.topic, ()):
                if candidate.template == miss.template:
                    return Pick(candidate, Reason.MISTAKE, miss.mistake)
    return None


def _choose_topic(
    learner: Learner, topics: Topics, now: float, rng: Random, core: Collection[str]
) -> str:
    started = {topic: learner.record(topic) for topic in topics if topic in learner.topic_rows}
    latest = max(started, key=lambda topic: started[topic].last_at, default=None)
    untried = [topic for topic in topics if topic not in started]
    if latest is not None and len(topics[latest]) == 1 and len(topics) > 1:
        del started[latest]  # it could only repeat itself

    due = {
        topic: record.due_at
        for topic, record in started.items()
        if record.due_at is not None and record.due_at <= now
    }
    if due and rng.random() < REVIEW_SHARE:
        return min(due, key=due.__getitem__)

    if untried:
        unmastered = sum(record.due_at is None for record in started.values())
        if rng.random() < max(1 / (1 + unmastered), LEAST_NEW_SHARE):
            return next((topic for topic in untried if topic in core), untried[0])

    weights = [
        _weight(record, len(topics[topic]), now) * (SAME_TOPIC_WEIGHT if topic == latest else 1)
        for topic, record in started.items()
    ]
    return rng.choices(list(started), weights)[0]


def _weight(record: TopicRecord, templates: int, now: float) -> float:
    settled = record.due_at is not None and record.due_at > now
    to_learn = MASTERED_TOPIC_WEIGHT if settled else 1.2 - record.score
    unmet = min(templates, TEMPLATES_REMEMBERED) - (record.seen.count(" ") + 1)
    return to_learn + WEAK_TOPIC_WEIGHT * is_weak(record) + UNMET_TOPIC_WEIGHT * max(unmet, 0)


def _choose_template(
    candidates: Sequence[Candidate], record: TopicRecord, log_odds: float, rng: Random
) -> Candidate:
    """Leave out the half met most lately; favour the unmet, and a fitting difficulty."""
    ages = {seen: age for age, seen in enumerate(record.seen.split())}
    by_age = sorted(candidates, key=lambda one: ages.get(tag(one.template), len(ages)))
    met = sum(tag(candidate.template) in ages for candidate in candidates)
    rested = by_age[min(met, len(candidates) // 2) :]
    weights = [
        (1 if tag(candidate.template) in ages else UNMET_TEMPLATE_WEIGHT)
        / (1 + (log_odds + candidate.difficulty.mean - FITTING_LOG_ODDS) ** 2) ** 2
        for candidate in rested
    ]
    return rng.choices(rested, weights)[0]


def reason_for(record: TopicRecord, now: float) -> Reason:
    return _REASONS[need_of(record, now)]


def _reason(record: TopicRecord, candidate: Candidate, now: float) -> Reason:
    reason = reason_for(record, now)
    unmet = reason is Reason.UPKEEP and tag(candidate.template) not in record.seen
    return Reason.UNMET if unmet else reason
