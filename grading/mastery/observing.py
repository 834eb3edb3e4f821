"""Learning from one answer."""

from dataclasses import dataclass

from .beliefs import Pull, Shared
from .learner import Learner, Miss, Observation
from .prediction import forecast, update
from .scoring import after_right, after_wrong

MISSES_REMEMBERED = 6


@dataclass(frozen=True, slots=True)
class Step:
    """The student's new state, and what their answer says about the shared terms."""

    learner: Learner
    item: Pull
    topic: Pull


def observe(learner: Learner, shared: Shared, observation: Observation) -> Step:
    """Take in one answer. Nothing but the arguments is read, so a log replays exactly."""
    before = learner.record(observation.topic)
    expected = forecast(learner.ability, before, shared, observation.at, observation.guess_chance)
    terms = update(learner.ability, before, shared, expected, observation.correct)
    if observation.correct:
        scored = after_right(before, observation, shared.item.mean)
    else:
        scored = after_wrong(before, observation)
    record = scored._replace(
        answers=before.answers + 1,
        mean=terms.skill.mean,
        variance=terms.skill.variance,
        last_at=observation.at,
        seen=before.seen_after(observation.template),
    )
    questions = learner.questions + (not before.continues(observation))
    rows = {**learner.topic_rows, observation.topic: record}
    misses = _misses_after(learner.misses, observation, questions)
    return Step(Learner(terms.ability, questions, rows, misses), terms.item, terms.topic)


def _misses_after(misses: list[Miss], answer: Observation, question: int) -> list[Miss]:
    """Keep one miss a template, until the part that went wrong is answered rightly."""
    earlier = next((miss for miss in misses if miss.template == answer.template), None)
    if earlier and earlier.question == question:
        return misses  # the first slip in a question is the one to come back to
    others = [miss for miss in misses if miss is not earlier]
    if answer.correct:
        return others if earlier and earlier.part == answer.part else misses
    times = earlier.times + 1 if earlier else 1
    latest = Miss(answer.topic, answer.template, answer.part, answer.mistake, question, times)
    return [*others, latest][-MISSES_REMEMBERED:]
