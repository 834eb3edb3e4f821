"""The named mistakes that one student keeps making, in whichever questions."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import starmap
from typing import NamedTuple

from django.db.models import Q, QuerySet

from grading.diagnosis import DIAGNOSES
from quizbank.answers.models import Answer, Status
from quizbank.dashboards.mistakes import Mistake, describe

LOOKS_BACK = timedelta(days=60)
FEWEST_TIMES = 2
PUT_RIGHT_AFTER = 2  # right first tries, at parts where it was made

Kind = tuple[str, int | None]  # a mistake's name, and its topic unless it is a general one


@dataclass(frozen=True, slots=True)
class Recurring:
    mistake: Mistake
    questions: int  # different ones, in which it was made

    @property
    def where(self) -> str:
        title = f"“{self.mistake.latest.published.template.title}”"
        return title if self.questions == 1 else f"{self.questions} questions, most lately {title}"


class _FirstTry(NamedTuple):
    id: int
    variant: int
    template: int
    part: str
    topic: int
    diagnosis: str


def recurring_mistakes(answers: QuerySet[Answer], now: datetime, most: int) -> list[Recurring]:
    """Of one student's answers. An author's name for a mistake means one thing within a topic."""
    lately = answers.filter(
        Q(status=Status.CORRECT) | Q(status=Status.INCORRECT) & ~Q(diagnosis=""),
        answered_at__gte=now - LOOKS_BACK,
        try_number=1,
    )
    made: dict[Kind, list[_FirstTry]] = defaultdict(list)
    made_at: dict[tuple[int, str], set[Kind]] = defaultdict(set)
    right_since: dict[Kind, set[int]] = defaultdict(set)
    for each in starmap(
        _FirstTry, lately.order_by("answered_at", "pk").values_list(*_FirstTry._fields)
    ):
        if each.diagnosis:
            kind = each.diagnosis, None if each.diagnosis in DIAGNOSES else each.topic
            made[kind].append(each)
            made_at[each.template, each.part].add(kind)
            right_since[kind].clear()
        else:
            for kind in made_at[each.template, each.part]:
                right_since[kind].add(each.variant)
    standing = (kind for kind in made if len(right_since[kind]) < PUT_RIGHT_AFTER)
    times = Counter({kind: len({each.variant for each in made[kind]}) for kind in standing})
    top = [(made[kind], count) for kind, count in times.most_common(most) if count >= FEWEST_TIMES]
    examples = answers.select_related("variant", "template__topic")
    latest = examples.in_bulk([tries[-1].id for tries, _ in top])
    return [_recurring(latest[tries[-1].id], count, tries) for tries, count in top]


def _recurring(latest: Answer, times: int, tries: list[_FirstTry]) -> Recurring:
    label = describe(latest.variant.marking_version_id, latest.part, latest.diagnosis)
    mistake = Mistake(
        label, latest.template, outcome=0, times=times, students=1, latest=latest.variant
    )
    return Recurring(mistake, len({each.template for each in tries}))
