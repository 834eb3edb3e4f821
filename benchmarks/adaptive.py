"""A simulation that compares adaptive with random choice of question.

    python -m benchmarks.adaptive --json

The students are invented, so the result shows what follows from the assumptions below and says
nothing of real learning. Each student practises once under each policy, from the same start.
"""

import argparse
import json
import math
import statistics
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from benchmarks.mastery import Cohort
from grading.mastery import Candidate, Level, Observation, choose, item_prior, standing
from grading.mastery.learner import DAY
from grading.mastery.prediction import sigmoid

TOPICS = 23
QUESTIONS_A_DAY = 15
DAYS_TO_EXAM = 7  # after the last day of practice
CHOICE_SHARE = 0.25
WEAKEST_TOPICS = 5
TEMPLATE_GAIN = 0.3  # what practice adds to its own template, as a share of the topic's gain
HALF_LIFE_DAYS = 20
HALF_LIFE_GROWTH = 1.5  # for each day with a right answer in the topic

# How far one question raises the log-odds in its topic, given the chance of solving it.
Gain = Callable[[float], float]
GAINS: dict[str, Gain] = {
    "equal": lambda chance: 0.1,
    "from_errors": lambda chance: 0.2 * (1 - chance),
    "at_the_edge": lambda chance: 0.5 * chance * (1 - chance),
}


@dataclass(frozen=True, slots=True)
class Template:
    id: str
    topic: str
    ease: float  # the truth, of which the model is told only a rough rating
    rating: int
    guess_chance: float


def make_bank(rng: Random) -> list[Template]:
    bank = []
    for topic in range(TOPICS):
        for number in range(rng.randint(4, 9)):
            rating = rng.randint(1, 3)
            ease = rng.gauss(0.8 * (2 - rating), 0.6)
            guess_chance = 0.25 if rng.random() < CHOICE_SHARE else 0.0
            bank.append(Template(f"{topic}.{number}", str(topic), ease, rating, guess_chance))
    return bank


class Student:
    """What a simulated student truly knows. The model sees only their answers."""

    def __init__(self, bank: Sequence[Template], gain: Gain, forgets: bool, rng: Random) -> None:
        self.gain, self.forgets = gain, forgets
        topics = dict.fromkeys(template.topic for template in bank)
        ability = rng.gauss(0, 0.8)
        self.start = {topic: rng.gauss(ability, 1) for topic in topics}
        self.learnt = dict.fromkeys(topics, 0.0)
        self.half_life = dict.fromkeys(topics, float(HALF_LIFE_DAYS))
        self.familiarity = dict.fromkeys(bank, 0.0)
        self.right_today: set[str] = set()

    def solves(self, template: Template) -> float:
        skill = self.start[template.topic] + self.learnt[template.topic]
        return sigmoid(skill + self.familiarity[template] + template.ease)

    def chance(self, template: Template) -> float:
        return template.guess_chance + (1 - template.guess_chance) * self.solves(template)

    def answer(self, template: Template, rng: Random) -> bool:
        correct = rng.random() < self.chance(template)
        gain = self.gain(self.solves(template))
        self.learnt[template.topic] += gain
        self.familiarity[template] += TEMPLATE_GAIN * gain
        if correct:
            self.right_today.add(template.topic)
        return correct

    def rest(self, days: int) -> None:
        for topic in self.right_today:
            self.half_life[topic] *= HALF_LIFE_GROWTH
        self.right_today.clear()
        if self.forgets:
            for topic, half_life in self.half_life.items():
                self.learnt[topic] *= 0.5 ** (days / half_life)


class Site(Cohort):
    """A site that starts with no answers and picks questions by one policy."""

    def __init__(self, bank: Sequence[Template], *, adaptive: bool) -> None:
        super().__init__()
        self.adaptive = adaptive
        self.bank = {template.id: template for template in bank}
        self.by_topic: dict[str, list[Template]] = {}
        for template in bank:
            self.items[template.id] = item_prior(template.rating)
            self.by_topic.setdefault(template.topic, []).append(template)

    def practise(self, name: str, student: Student, days: int, rng: Random) -> dict[str, float]:
        """Take one student through their practice, and measure them at the exam."""
        offered = {
            topic: [Candidate(one.id, topic, self.items[one.id]) for one in templates]
            for topic, templates in self.by_topic.items()
        }
        answers = []
        for day in range(days):
            for question in range(QUESTIONS_A_DAY):
                now = day * DAY + question * 180
                if self.adaptive:
                    pick = choose(self.learners[name], offered, now=now, rng=rng)
                    template = self.bank[pick.candidate.template]
                else:
                    template = rng.choice(rng.choice(list(self.by_topic.values())))
                correct = student.answer(template, rng)
                answer = Observation(
                    template.topic, template.id, "", correct, now, template.guess_chance
                )
                self.take(name, answer)
                answers.append(answer)
            student.rest(1)
        student.rest(DAYS_TO_EXAM)
        return self._measure(name, student, answers)

    def _measure(self, name: str, student: Student, answers: list[Observation]) -> dict[str, float]:
        marks = sorted(
            statistics.fmean(map(student.chance, templates)) for templates in self.by_topic.values()
        )
        levels = [standing(self.learners[name], t, answers[-1].at).level for t in self.by_topic]
        return {
            "exam_percent": 100 * statistics.fmean(marks),
            "weakest_topics_percent": 100 * statistics.fmean(marks[:WEAKEST_TOPICS]),
            "practice_percent": 100 * statistics.fmean(answer.correct for answer in answers),
            "bank_met_percent": 100 * len({answer.template for answer in answers}) / len(self.bank),
            "topics_mastered": levels.count(Level.MASTERED) + levels.count(Level.DUE),
        }


def compare(
    gain: Gain, *, forgets: bool, students: int, days: int, seed: int
) -> dict[str, dict[str, float]]:
    """Each measure under both policies, with the paired difference and its 95% margin."""
    bank = make_bank(Random(seed))

    def run(site: Site) -> list[dict[str, float]]:
        seeded = ((str(number), Random(f"{seed}/{number}")) for number in range(students))
        return [
            site.practise(name, Student(bank, gain, forgets, rng), days, rng)
            for name, rng in seeded
        ]

    adaptive, at_random = run(Site(bank, adaptive=True)), run(Site(bank, adaptive=False))
    return {
        measure: _paired([one[measure] for one in adaptive], [one[measure] for one in at_random])
        for measure in adaptive[0]
    }


def _paired(adaptive: list[float], at_random: list[float]) -> dict[str, float]:
    differences = [first - second for first, second in zip(adaptive, at_random, strict=True)]
    return {
        "adaptive": round(statistics.fmean(adaptive), 2),
        "random": round(statistics.fmean(at_random), 2),
        "difference": round(statistics.fmean(differences), 2),
        "margin": round(1.96 * statistics.stdev(differences) / math.sqrt(len(differences)), 2),
    }


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--days", type=int, default=30, help=f"of {QUESTIONS_A_DAY} questions")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    if options.students < 2 or options.days < 1:
        parser.error("the simulation needs at least two students and one day")

    size = {"students": options.students, "days": options.days, "seed": options.seed}
    scenarios = {}
    for learning, gain in GAINS.items():
        for forgets in (False, True):
            name = f"{learning}_with_forgetting" if forgets else learning
            print(f"simulating {name}", file=sys.stderr)
            scenarios[name] = compare(gain, forgets=forgets, **size)
    result = {"simulated": True, **size, "scenarios": scenarios}
    print(json.dumps(result, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
