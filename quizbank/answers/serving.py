"""Choosing a template for a student and drawing a variant of it."""

import logging
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from random import Random
from statistics import fmean
from weakref import WeakKeyDictionary

from grading.mastery import Belief, Candidate, Learner, Reason, Shared, choose, item_prior
from quizbank import engine
from quizbank.answers.keys import showable
from quizbank.answers.terms import Terms, recent_terms
from quizbank.bank.catalogue import Catalogue, Entry
from quizbank.bank.versions import Published

log = logging.getLogger(__name__)

SEEDS_TRIED = 20

# Weakly, since a catalogue is replaced every few seconds.
_weighed: WeakKeyDictionary[Catalogue, tuple[Terms, dict[str, list[Candidate]]]]
_weighed = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Choice:
    entry: Entry
    reason: Reason


def choose_template(
    learner: Learner,
    catalogue: Catalogue,
    *,
    now: datetime,
    rng: Random,
    topic: str | None = None,
    avoid: Collection[str] = (),
    taught: Collection[str] = (),
) -> Choice:
    """Pick for this student, within one topic if it is given. `avoid` holds template ids.

    If their course has `taught` some topics, no other is opened for them.
    """
    topics = candidates_in(catalogue)
    if not topic and (opened := [slug for slug in taught if slug in topics]):
        topics = {slug: topics[slug] for slug in [*opened, *learner.topic_rows] if slug in topics}
    pick = choose(
        learner,
        {topic: topics[topic]} if topic else topics,
        now=now.timestamp(),
        rng=rng,
        avoid=avoid,
        core=[slug for slug, topic in catalogue.topics.items() if topic.core],
    )
    return Choice(catalogue.entries[int(pick.candidate.template)], pick.reason)


def typical_terms(catalogue: Catalogue) -> dict[str, Shared]:
    """For each topic, the terms of a question drawn from it at random."""
    terms, typical = recent_terms(), {}
    for topic, candidates in candidates_in(catalogue).items():
        eases = [each.difficulty for each in candidates]
        mean = fmean(ease.mean for ease in eases)
        variance = fmean(ease.variance + (ease.mean - mean) ** 2 for ease in eases)
        typical[topic] = Shared(Belief(mean, variance), terms.topic(topic))
    return typical


def candidates_in(catalogue: Catalogue) -> dict[str, list[Candidate]]:
    terms, held = recent_terms(), _weighed.get(catalogue)
    if held is None or held[0] is not terms:
        held = _weighed[catalogue] = terms, _candidates(catalogue, terms)
    return held[1]


def _candidates(catalogue: Catalogue, terms: Terms) -> dict[str, list[Candidate]]:
    topics = defaultdict(list)
    for entry in catalogue.entries.values():
        ease = terms.typical_items.get(entry.template_id) or item_prior(entry.difficulty)
        topics[entry.topic].append(Candidate(str(entry.template_id), entry.topic, ease))
    return dict(topics)


def draw_variant(
    version: Published, rng: Random, *, only: str | None = None, plain: bool = False
) -> engine.Variant:
    """Draw on a seed that nobody can guess, given `random.SystemRandom`."""
    for _ in range(SEEDS_TRIED):
        seed = rng.getrandbits(128)
        try:
            return showable(engine.draw(version.template, seed, only=only, plain=plain))
        except engine.DrawError as error:
            log.warning("%s failed on seed %d: %s", version.template.id, seed, error)
    raise engine.DrawError(f"{version.template.id} failed on {SEEDS_TRIED} seeds in a row")
