"""How an answer moves the score that a student sees, and the date of their next review.

The score is kept apart from the prediction, which can rise after a wrong answer and is moved by
other topics and other students. A right answer closes a share of the gap to 1, and a wrong one
takes away a share of the score.
"""

from .learner import DAY, STORED_PLACES, Observation, TopicRecord, tag
from .luck import ODDS_NEEDED, odds_after

SOLID_SCORE = 0.5
MASTERED_SCORE = 0.8

GAIN = 0.23  # about eight right answers master a topic
LEAST_GAIN = 0.105  # and fifteen varied ones in a row do, even from a score of 0
GAIN_PER_DIFFICULTY = 0.1  # for each unit of log-odds, up to one unit either way
REPEAT_WORTH = 0.6
LOSS = 0.15
DOUBT_RAISED = 0.2
DOUBT_KEPT = 0.9
EASILY_GUESSED = 0.25  # from this chance up, doubt counts in full against a right answer
LUCKY_CEILING = 0.79  # until guessing is ruled out; the least gain from here masters the topic

VARIETY_NEEDED = 3
NARROW_CEILING = 0.75  # the score nears this, and no more, until there is variety
EASY_ITEM = 0.6  # log-odds
ANOTHER_DAY = 0.75 * DAY

FIRST_INTERVAL_DAYS = 3
INTERVAL_GROWTH = 2.5
LONGEST_INTERVAL_DAYS = 365


def after_right(record: TopicRecord, observation: Observation, ease: float) -> TopicRecord:
    """`ease` is the item's term, as it stood when the answer was given."""
    if _adds_variety(record, observation, ease):
        record = record._replace(variety=record.variety + 1, varied_at=observation.at)
    rise = _gain(record, observation, ease) * (1 - record.score)
    if record.variety < VARIETY_NEEDED:
        rise = min(rise, GAIN * (NARROW_CEILING - record.score))
    score = round(record.score + rise, STORED_PLACES)
    odds = odds_after(record, observation)
    if odds < ODDS_NEEDED:
        score = min(score, LUCKY_CEILING)
    interval_days, due_at = record.interval_days, None
    if score >= MASTERED_SCORE:
        interval_days = _next_interval(record, observation.at)
        due_at = max(observation.at + interval_days * DAY, record.due_at or 0)
    return record._replace(
        score=score,
        right=record.right + 1,
        due_at=due_at,
        odds=odds,
        interval_days=interval_days,
        last_right=tag(observation.template),
        doubt=round(record.doubt * DOUBT_KEPT, STORED_PLACES),
    )


def after_wrong(record: TopicRecord, observation: Observation) -> TopicRecord:
    # One slip costs little. Wrong choices among many wrong answers look like guessing, and
    # take back what the lucky ones earned.
    loss = LOSS * (1 + record.doubt) + observation.guess_chance * record.doubt
    same_sitting = observation.at == record.wrong_at
    if same_sitting and record.continues(observation) and not observation.guess_chance:
        loss /= 2  # one slip often spoils several parts
    score = round(record.score * max(1 - loss, 0), STORED_PLACES)
    interval_days, due_at = record.interval_days, record.due_at
    if due_at is not None and not same_sitting:
        interval_days = max(interval_days / INTERVAL_GROWTH, FIRST_INTERVAL_DAYS)
        due_at = min(due_at, observation.at + interval_days * DAY)
    return record._replace(
        score=score,
        due_at=due_at if score >= MASTERED_SCORE else None,
        odds=odds_after(record, observation),
        interval_days=interval_days,
        wrong_at=observation.at,
        doubt=round(record.doubt + DOUBT_RAISED * (1 - record.doubt), STORED_PLACES),
    )


def _gain(record: TopicRecord, observation: Observation, ease: float) -> float:
    if record.continues(observation):
        return LEAST_GAIN
    guess = observation.guess_chance
    not_luck = (1 - guess) * (1 - min(guess / EASILY_GUESSED, 1) * record.doubt)
    hardness = 1 - GAIN_PER_DIFFICULTY * max(-1, min(ease, 1))
    freshness = REPEAT_WORTH if tag(observation.template) == record.last_right else 1
    return max(GAIN * not_luck * hardness * freshness, LEAST_GAIN)


def _adds_variety(record: TopicRecord, observation: Observation, ease: float) -> bool:
    """A change of template does. So does another day, so that a topic of one can be mastered."""
    if record.variety >= VARIETY_NEEDED:
        return False
    if tag(observation.template) != record.last_right:
        return True
    return ease < EASY_ITEM and observation.at - record.varied_at >= ANOTHER_DAY


def _next_interval(record: TopicRecord, at: float) -> float:
    """Growth is earned by the part of the interval that has passed, so cramming earns none."""
    if record.due_at is None:
        return max(record.interval_days, FIRST_INTERVAL_DAYS)
    days_early = max(record.due_at - at, 0) / DAY
    days_passed = max(record.interval_days - days_early, 0)
    grown = record.interval_days + (INTERVAL_GROWTH - 1) * days_passed
    return round(min(grown, LONGEST_INTERVAL_DAYS), STORED_PLACES)
