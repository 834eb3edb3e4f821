"""Whether a student's answers in a topic could be pure guesses.

Each right answer stakes a little on the claim that the student has known the topic since then, and
each later answer multiplies all stakes by its likelihood ratio. To a guesser that is a fair bet.
The k-th stake is 1/k², so all of them come to π²/6, and by Ville's inequality under 1 guesser in
5,000 ever reaches ODDS_NEEDED, however long they go on.
"""

from .learner import Observation, TopicRecord

ODDS_NEEDED = 9000  # what fifteen true-or-false answers in a row reach
SLIP = 0.05  # the chance that someone who knows the topic answers wrongly
_PLACES = 12  # a stake is tiny after many lucky answers


def odds_after(record: TopicRecord, observation: Observation) -> float:
    """Once guessing is ruled out, it stays so."""
    guess = observation.guess_chance
    if record.odds >= ODDS_NEEDED or (observation.correct and not guess):
        return ODDS_NEEDED
    if observation.correct:
        odds = record.odds * (1 - SLIP) / guess + 1 / (record.right + 1) ** 2
    else:
        odds = record.odds * SLIP / max(1 - guess, SLIP)
    return min(round(odds, _PLACES), ODDS_NEEDED)
