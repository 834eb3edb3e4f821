"""How other students fared on a template, for whoever must judge a report."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Count, Q, QuerySet

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.answers.models import Answer, ServedVariant, Status
from quizbank.answers.worth import RIGHT
from quizbank.courses.models import Course
from quizbank.quizzes.review import ROUNDING
from quizbank.regrading.models import Report
from quizbank.regrading.reach import PRACTICE, practice_in

WRONG_ANSWERS_READ = 300
MOST_LISTED = 20
NEAR_IN_TOLERANCES = 3
NEAR_AS_A_SHARE = Fraction(1, 20)


@dataclass(frozen=True, slots=True)
class NearMiss:
    answer: Answer
    part: engine.Part
    off_by: float | None  # for a single number


@dataclass(frozen=True, slots=True)
class PartTally:
    name: str
    right: int
    answers: int
    causes: list[tuple[str, int]]


def answers_beside(report: Report, handler: User) -> QuerySet[Answer]:
    """First tries at the same template, within the handler's courses.

    An administrator's report has no course, so it takes in all practice: show no names there.
    """
    courses = [report.course] if report.course else list(Course.objects.taught_by(handler))
    within = Q(course__in=courses) | practice_in(courses)
    template = report.variant.version.template
    if report.course is None and template.owner_id is None:
        within = PRACTICE
    variants = ServedVariant.objects.filter(within, version__in=template.versions.all())
    return Answer.objects.current().filter(variant__in=variants, try_number=1)


def tallies(answers: QuerySet[Answer], template: engine.Template) -> list[PartTally]:
    """Nearly everybody getting one part wrong, or wrong in one way, points to its key."""
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    marked = answers.exclude(status__in=[Status.BLANK, Status.AWARDED])
    for part, status, cause, count in marked.values_list("part", "status", "diagnosis").annotate(
        count=Count("pk")
    ):
        counts[part][status, cause] = count
    return [
        PartTally(
            part.name,
            sum(count for (status, _), count in found.items() if status in RIGHT),
            found.total(),
            [(part.describe(cause), count) for (_, cause), count in found.most_common() if cause],
        )
        for part in template.parts
        if (found := counts[part.name])
    ]


def near_misses(answers: QuerySet[Answer]) -> list[NearMiss]:
    """Among the latest wrong answers, the nearest to their own keys."""
    wrong = answers.filter(status=Status.INCORRECT).select_related("variant", "student")
    found = filter(None, map(_if_near, wrong.order_by("-pk")[:WRONG_ANSWERS_READ]))
    return sorted(found, key=lambda miss: miss.off_by or 0)[:MOST_LISTED]


def _if_near(answer: Answer) -> NearMiss | None:
    part = next(part for part in answer.variant.reopen().parts if part.name == answer.part)
    try:
        ((low, high),), value = part.key_ranges, float(answer.value)
    except ValueError:  # the answer is not a single number
        return NearMiss(answer, part, None) if answer.diagnosis in ROUNDING else None
    key, tolerance = (low + high) / 2, (high - low) / 2
    off_by = abs(value - float(key))
    near = off_by <= max(NEAR_IN_TOLERANCES * tolerance, NEAR_AS_A_SHARE * abs(key))
    return NearMiss(answer, part, off_by) if near or answer.diagnosis in ROUNDING else None
