"""The named mistakes that one student keeps making, in whichever questions."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet

from grading.diagnosis import DIAGNOSES
from quizbank.answers.models import Answer, Status
from quizbank.dashboards.mistakes import Mistake, describe

LOOKS_BACK = timedelta(days=60)
FEWEST_TIMES = 2
PUT_RIGHT_AFTER = 2  # right first tries, at parts where it was made


@dataclass(frozen=True, slots=True)
class Recurring:
    mistake: Mistake
    questions: int  # different ones, in which it was made

    @property
    def where(self) -> str:
        title = f"“{self.mistake.latest.published.template.title}”"
        return title if self.questions == 1 else f"{self.questions} questions, most lately {title}"


def recurring_mistakes(answers: QuerySet[Answer], now: datetime, most: int) -> list[Recurring]:
    """Of one student's answers. An author's name for a mistake means one thing within a topic."""
    lately = answers.filter(answered_at__gte=now - LOOKS_BACK, try_number=1)
    made: dict[tuple[str, int | None], list[tuple[int, int, int, str]]] = defaultdict(list)
    wrong = lately.filter(status=Status.INCORRECT).exclude(diagnosis="")
    for pk, topic, name, variant, template, part in wrong.order_by("answered_at", "pk").values_list(
        "pk", "topic", "diagnosis", "variant", "template", "part"
    ):
        made[name, None if name in DIAGNOSES else topic].append((pk, variant, template, part))
    times = Counter({kind: len({row[1] for row in rows}) for kind, rows in made.items()})
    found: list[Recurring] = []
    for kind, count in times.most_common():
        if count < FEWEST_TIMES or len(found) == most:
            break
        latest = answers.select_related("variant", "template__topic").get(pk=made[kind][-1][0])
        parts = {(template, part) for _, _, template, part in made[kind]}
        if not _is_put_right(lately, latest, parts):
            label = describe(latest.variant.marking_version_id, latest.part, latest.diagnosis)
            mistake = Mistake(label, latest.template, 0, count, 1, latest.variant)
            found.append(Recurring(mistake, len({template for template, _ in parts})))
    return found


def _is_put_right(answers: QuerySet[Answer], latest: Answer, parts: set[tuple[int, str]]) -> bool:
    right = answers.filter(
        status=Status.CORRECT,
        answered_at__gt=latest.answered_at,
        template__in={template for template, _ in parts},
    ).values_list("variant", "template", "part")
    return len({row[0] for row in right if row[1:] in parts}) >= PUT_RIGHT_AFTER
