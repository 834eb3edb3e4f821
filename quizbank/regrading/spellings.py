"""What students typed for a worded answer and was marked wrong, for an instructor to accept."""

import hashlib
from dataclasses import dataclass

from quizbank.answers.models import Answer, Status
from quizbank.regrading.reach import Reach

ANSWERS_READ = 2000
MOST_LISTED = 40


@dataclass(slots=True)
class Spelling:
    part: str
    typed: str
    key: str
    key_varies: bool  # then it is accepted only on draws with this key
    count: int = 0


def spellings_typed(reach: Reach, parts: list[str]) -> dict[str, Spelling]:
    """The commonest first, each under a name that stays the same as more answers come in."""
    wrong = Answer.objects.current().filter(
        variant__in=reach.variants, part__in=parts, status=Status.INCORRECT
    )
    found: dict[str, Spelling] = {}
    for answer in wrong.select_related("variant").order_by("pk")[:ANSWERS_READ] if parts else ():
        variant = answer.variant.reopen()
        part = next(part for part in variant.parts if part.name == answer.part)
        if part.template.takes_spellings:
            name = hashlib.sha256(repr((part.name, part.right_answer, answer.value)).encode())
            varies = part.template.key_depends_on(list(variant.scope))
            spelling = Spelling(part.name, answer.typed, part.right_answer, varies)
            found.setdefault(name.hexdigest()[:12], spelling).count += 1
    return dict(sorted(found.items(), key=lambda pair: -pair[1].count)[:MOST_LISTED])
