"""How well the mastery model predicts each next answer in a file of real ones.

    python -m benchmarks.mastery FILE.csv.gz --predictions OUT --json

The columns are student, topic, item, correct (0 or 1), split, and optionally time in seconds.
Every row is predicted and then learnt from, in file order. Only the `test` rows are scored.
`forecast` says how often the 80% range held the number right in a student's next 20 answers.
"""

import argparse
import csv
import gzip
import json
import time
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import fmean

import numpy as np

from grading.mastery import (
    TOPIC_PRIOR,
    Belief,
    Learner,
    Observation,
    Shared,
    item_prior,
    observe,
    predict,
)
from grading.mastery.outlook import RUN, Asked, Outlook, has_evidence, outlook, reach_of
from mlcore import roc_auc

COLUMNS = ("student", "topic", "item", "correct", "split")
CALIBRATION_BINS = 10


@dataclass(frozen=True, slots=True)
class Row:
    student: str
    observation: Observation
    is_test: bool


class Cohort:
    """Many students and the terms that they share, with each pull folded in at once."""

    def __init__(self) -> None:
        self.learners: dict[str, Learner] = defaultdict(Learner)
        self.items: dict[str, Belief] = defaultdict(item_prior)
        self.topics: dict[str, Belief] = defaultdict(lambda: TOPIC_PRIOR)

    def shared(self, answer: Observation) -> Shared:
        return Shared(self.items[answer.template], self.topics[answer.topic])

    def take(self, student: str, answer: Observation) -> float:
        """Learn from an answer, and return the chance that it was given beforehand."""
        learner = self.learners[student]
        shared = self.shared(answer)
        chance = predict(
            learner, shared, answer.topic, at=answer.at, guess_chance=answer.guess_chance
        )
        step = observe(learner, shared, answer)
        self.learners[student] = step.learner
        self.items[answer.template] = shared.item.absorb(step.item)
        self.topics[answer.topic] = shared.topic.absorb(step.topic)
        return chance


def read_rows(path: Path) -> Iterator[Row]:
    with gzip.open(path, "rt", encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, restval="")
        if missing := [name for name in COLUMNS if name not in (reader.fieldnames or ())]:
            raise ValueError(f"missing columns: {', '.join(missing)}")
        for row in reader:
            try:
                outcome = float(row["correct"])
                if outcome not in (0, 1):
                    raise ValueError(f"correct must be 0 or 1, not {row['correct']}")
                at = float(row.get("time") or 0)
                answer = Observation(row["topic"], row["item"], "", outcome == 1, at)
            except ValueError as error:
                raise ValueError(f"line {reader.line_num}: {error}") from error
            yield Row(row["student"], answer, row["split"] == "test")


def percent_correct(rows: Iterable[Row]) -> Iterator[float]:
    """The baseline: the student's share of right answers so far in the topic, smoothed."""
    answers: Counter[tuple[str, str]] = Counter()
    right: Counter[tuple[str, str]] = Counter()
    for row in rows:
        key = row.student, row.observation.topic
        yield (right[key] + 1) / (answers[key] + 2)
        answers[key] += 1
        right[key] += row.observation.correct


def calibration_error(outcomes: np.ndarray, chances: np.ndarray) -> float:
    """The mean gap between predicted and seen rates, over equal bins weighted by their rows."""
    gaps, _ = np.histogram(chances, CALIBRATION_BINS, range=(0, 1), weights=outcomes - chances)
    return float(np.abs(gaps).sum() / len(chances))


def quality(rows: Sequence[Row], chances: Sequence[float]) -> dict[str, float | None]:
    """None where a figure is undefined: AUC needs both a right and a wrong test answer."""
    outcomes = np.array([row.observation.correct for row in rows if row.is_test], dtype=int)
    tested = np.array([chance for row, chance in zip(rows, chances, strict=True) if row.is_test])
    return {
        "auc": roc_auc(outcomes, tested) if len(set(outcomes)) == 2 else None,
        "calibration_error": calibration_error(outcomes, tested) if len(tested) else None,
    }


@dataclass
class Run:
    """A forecast of a student's next answers, and those that have come since."""

    outlook: Outlook
    likely: tuple[int, int]
    outcomes: list[bool] = field(default_factory=list)


def forecast_quality(rows: Sequence[Row]) -> dict[str, float | None]:
    """A forecast knows which items come next, and only those outcomes that are earlier in the file.

    A student's runs follow on from each other, starting once they have evidence.
    """
    ahead: dict[str, deque[Observation]] = defaultdict(deque)
    for row in rows:
        ahead[row.student].append(row.observation)
    cohort = Cohort()
    running: dict[str, Run] = {}
    errors: list[float] = []
    ended: list[tuple[Run, bool]] = []
    for row in rows:
        learner, coming = cohort.learners[row.student], ahead[row.student]
        if row.student not in running and len(coming) >= RUN and has_evidence(learner):
            paper = [Asked(each.topic, cohort.shared(each)) for each in islice(coming, RUN)]
            expected = outlook(learner, paper, row.observation.at)
            running[row.student] = Run(expected, expected.likely(reach_of(errors)))
        cohort.take(row.student, coming.popleft())
        if run := running.get(row.student):
            run.outcomes.append(row.observation.correct)
            if len(run.outcomes) == RUN:
                errors.append(run.outlook.error(sum(run.outcomes)))
                ended.append((running.pop(row.student), row.is_test))
    tested = [run for run, is_test in ended if is_test]
    return {
        "coverage": _coverage(tested),
        "runs": len(tested),
        "coverage_of_all": _coverage([run for run, _ in ended]),
        "all_runs": len(ended),
        "mean_width": fmean(run.likely[1] - run.likely[0] for run in tested) if tested else None,
        "reach": reach_of(errors),
    }


def _coverage(runs: Sequence[Run]) -> float | None:
    held = [run.likely[0] <= sum(run.outcomes) <= run.likely[1] for run in runs]
    return fmean(held) if held else None


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path, help="a gzipped CSV file of answers")
    parser.add_argument("--predictions", type=Path, help="write one probability a line here")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    try:
        rows = list(read_rows(options.file))
    except (OSError, EOFError, ValueError) as error:
        parser.error(f"cannot read {options.file}: {error}")

    cohort = Cohort()
    started = time.process_time()
    chances = [cohort.take(row.student, row.observation) for row in rows]
    seconds = time.process_time() - started
    if options.predictions:
        options.predictions.write_text("".join(f"{chance!r}\n" for chance in chances))

    figures = {
        **quality(rows, chances),
        "rows": len(rows),
        "test_rows": sum(row.is_test for row in rows),
        "microseconds_per_row": round(1e6 * seconds / max(len(rows), 1), 1),
        "percent_correct": quality(rows, list(percent_correct(rows))),
        "forecast": forecast_quality(rows),
    }
    print(json.dumps(figures, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
