"""What the hall's browsers saw, and how it compares with what the site kept."""

import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils import timezone

from benchmarks import harness
from benchmarks.browsers import Failed

Cells = dict[tuple[int, str], tuple[str, bool]]  # position, part -> typed, whether it is right


async def until(moment: float) -> None:
    await asyncio.sleep(moment - time.time())


@dataclass
class Hall:
    quiz_id: int
    opens: float
    rush_ends: float
    closes: float
    answer_every: float
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    acknowledged: list[tuple[int, Cells]] = field(default_factory=list)  # with the attempt's id
    errors: int = 0

    @contextmanager
    def timing(self, due: float, *names: str) -> Iterator[None]:
        try:
            yield
        finally:
            for name in names:
                self.waits[name].append(1000 * (time.time() - due))

    @contextmanager
    def counting_errors(self) -> Iterator[None]:
        try:
            yield
        except Failed as failure:
            self.errors += 1
            if self.errors <= 10:
                harness.progress(str(failure))

    def percentiles(self) -> dict[str, float]:
        figures = {}
        for name, waits in self.waits.items():
            figures[f"{name}_p50_ms"] = statistics.median(waits)
            figures[f"{name}_p95_ms"] = harness.p95(waits)
            figures[f"{name}_max_ms"] = max(waits)
        return figures

    def fate_of_answers(self) -> dict[str, float]:
        """`late` counts those of the lost saves that were kept apart, as after the deadline."""
        from quizbank.answers.models import Answer
        from quizbank.quizzes.models import Attempt, LateSave, Quiz
        from quizbank.quizzes.settling import settle_quiz

        # As the instructor's first page would, for any student who gave up waiting for results.
        settle_quiz(Quiz.objects.get(pk=self.quiz_id), timezone.now(), seconds=None)
        sheets = dict(Attempt.objects.values_list("pk", "sheet"))
        kept = set(LateSave.objects.values_list("attempt", "position", "part", "typed"))
        columns = ("variant__question__attempt", "variant__question__position", "part", "typed")
        logged = {
            tuple(answer): status
            for *answer, status in Answer.objects.current().values_list(*columns, "status")
        }
        lost = late = misgraded = wrong = answers = 0
        for attempt_id, cells in self.acknowledged:
            missing = set()
            for (position, part), (typed, right) in cells.items():
                answer = (attempt_id, position, part, typed)
                if (
                    sheets[attempt_id][position]["answers"][part][0] != typed
                    or answer not in logged
                ):
                    missing.add(answer)
                    continue
                # A made-up answer can happen to follow from an earlier one.
                due = ["correct"] if right else ["incorrect", "follow_through"]
                misgraded += logged[answer] not in due
                wrong += logged[answer] == "incorrect"
                answers += 1
            lost += bool(missing)
            late += bool(missing) and missing <= kept
        return {
            "acknowledged": len(self.acknowledged),
            "lost": lost,
            "late": late,
            "misgraded": misgraded,
            "wrong_share": wrong / max(answers, 1),
        }
