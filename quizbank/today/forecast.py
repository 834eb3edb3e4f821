"""The marks that a student would get today, in a range that the site's record keeps honest."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from grading.mastery import Learner
from grading.mastery.outlook import ERRORS_KEPT, RUN, Asked, has_evidence, outlook, reach_of
from quizbank.accounts.models import User
from quizbank.answers.evidence import shared_in
from quizbank.answers.models import Answer, Status
from quizbank.site.memo import fresh_for
from quizbank.today.models import Day
from quizbank.today.plan import StudyPlan

TESTED_WITHIN = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Forecast:
    marks: float
    low: int
    high: int
    out_of: int

    @property
    def bar(self) -> dict[str, float]:
        """As shares of the paper."""
        places = {"from": self.low, "width": self.high - self.low, "at": self.marks}
        return {name: marks / self.out_of for name, marks in places.items()}


def forecast_of(learner: Learner, plan: StudyPlan) -> Forecast | None:
    if not (has_evidence(learner) and round(sum(plan.weights.values()))):
        return None
    expected = outlook(learner, plan.paper, plan.now.timestamp())
    return Forecast(expected.mean, *expected.likely(_reach()), round(expected.out_of))


@fresh_for(seconds=600)
def _reach() -> float:
    latest = Day.objects.exclude(forecast_error=None).order_by("-pk")[:ERRORS_KEPT]
    return reach_of([error or 0 for error in latest.values_list("forecast_error", flat=True)])


def put_to_the_test(student: User, now: datetime) -> None:
    """Note how far each earlier day's forecast missed, once enough answers have followed it."""
    counted = Answer.objects.current().filter(
        student=student, step__isnull=False, status__in=[Status.CORRECT, Status.INCORRECT]
    )
    for day in student.days.filter(before__isnull=False):
        before = Learner.load(day.before or {})
        if has_evidence(before) and now - day.started_at < TESTED_WITHIN:
            since = counted.filter(effective_at__gte=day.started_at).order_by("step")
            run = since.values_list("topic__slug", "evidence", "guess_chance", "status")[:RUN]
            if len(run) < RUN:
                continue
            paper = [
                Asked(topic, shared_in(evidence or []), guess_chance=guess)
                for topic, evidence, guess, _ in run
            ]
            right = sum(status == Status.CORRECT for *_, status in run)
            day.forecast_error = outlook(before, paper, day.started_at.timestamp()).error(right)
        day.before = None
        day.save(update_fields=["before", "forecast_error"])
