"""A simulation: does the placement test find a student's five weakest topics?

    python -m benchmarks.placement --json

The students are invented, with skills that are partly shared within a section. Each has 15 minutes
under each policy, and the same estimator reads all the answers. The figures are how many of the
five topics that it names are truly the five weakest, and how far below the student's mean they lie.
"""

import argparse
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, stdev

from grading.mastery import Candidate, item_prior
from grading.mastery.placing import ROUNDS, WEAKEST, Placement, is_short
from grading.mastery.prediction import sigmoid

SECTION_SIZES = (23, 6, 3, 2)
TEMPLATES_A_TOPIC = 10
RATINGS = {item_prior(rating): rating for rating in (1, 2, 3)}
PARTS_OF_A_NUMERIC = 2
CHOICE_SHARE = 1 / 3


@dataclass(frozen=True)
class World:
    sections: dict[str, str]
    bank: list[Candidate]
    ease: dict[str, float]  # the truth, of which the test is told only a rough rating

    @classmethod
    def drawn(cls, rng: Random) -> "World":
        sizes = enumerate(SECTION_SIZES)
        sections = {f"{at}.{n}": str(at) for at, size in sizes for n in range(size)}
        bank = [
            Candidate(
                f"{topic}.{n}",
                topic,
                item_prior(rng.randint(1, 3)),
                0.25 if rng.random() < CHOICE_SHARE else 0,
            )
            for topic in sections
            for n in range(TEMPLATES_A_TOPIC)
        ]
        return cls(sections, bank, {e.template: rng.gauss(e.difficulty.mean, 0.6) for e in bank})


Answers = Callable[[Candidate], bool]


def placed(test: Placement, bank: list[Candidate], answers: Answers, rng: Random) -> None:
    short = [e for e in bank if is_short(RATINGS[e.difficulty], is_choice=bool(e.guess_chance))]
    for length in ROUNDS:
        for question in test.next_round(rng.sample(short, len(short)), length):
            test.take(question, answers(question))


def random_questions(test: Placement, bank: list[Candidate], answers: Answers, rng: Random) -> None:
    """Whole questions, as in Quick 10. Even a hard part is taken to need only 90 seconds."""
    parts: list[Candidate] = []
    for question in rng.sample(bank, sum(ROUNDS)):
        parts += [question] * (1 if question.guess_chance else PARTS_OF_A_NUMERIC)
    for question in parts[: sum(ROUNDS)]:
        test.take(question, answers(question))


def random_parts(test: Placement, bank: list[Candidate], answers: Answers, rng: Random) -> None:
    """As many single parts as the placement test asks, which shows what its choosing adds."""
    for question in rng.sample(bank, sum(ROUNDS)):
        test.take(question, answers(question))


POLICIES = (placed, random_questions, random_parts)


def try_student(world: World, section_spread: float, rng: Random) -> list[tuple[int, float]]:
    ability = rng.gauss(0, 0.8)
    shared = {
        name: rng.gauss(ability, section_spread) for name in sorted({*world.sections.values()})
    }
    skill = {topic: rng.gauss(shared[section], 1) for topic, section in world.sections.items()}
    weakest = set(sorted(skill, key=skill.__getitem__)[:WEAKEST])

    def answers(question: Candidate) -> bool:
        solves = sigmoid(skill[question.topic] + world.ease[question.template])
        return rng.random() < question.guess_chance + (1 - question.guess_chance) * solves

    results = []
    for policy in POLICIES:
        test = Placement(world.sections)
        policy(test, world.bank, answers, rng)
        named = test.weakest()
        shortfall = fmean(skill.values()) - fmean(skill[topic] for topic in named)
        results.append((len(weakest.intersection(named)), shortfall))
    return results


def compare(students: int, section_spread: float, seed: int) -> dict[str, dict[str, float]]:
    rng = Random(seed)
    world = World.drawn(rng)
    by_student = [try_student(world, section_spread, rng) for _ in range(students)]
    return {
        policy.__name__: {
            "found_of_five": round(fmean(found for found, _ in results), 3),
            "margin": round(1.96 * stdev(found for found, _ in results) / math.sqrt(students), 3),
            "log_odds_below_mean": round(fmean(shortfall for _, shortfall in results), 3),
        }
        for policy, results in zip(POLICIES, zip(*by_student, strict=True), strict=True)
    }


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    if options.students < 2:
        parser.error("the simulation needs at least two students")
    figures = {
        "simulated": True,
        "students": options.students,
        "sections_differ": compare(options.students, 0.7, options.seed),
        "sections_alike": compare(options.students, 0, options.seed),
    }
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
