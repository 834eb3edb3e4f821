"""Where a practice question stands, worked out from its logged answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from quizbank import engine
from quizbank.answers.models import Answer, Status

TYPED_TRIES = 3


@dataclass(frozen=True, slots=True)
class PartProgress:
    part: engine.Part
    tries: Sequence[Answer]
    tries_left: int

    @property
    def typed(self) -> str:
        return self.tries[-1].typed if self.tries else ""

    @property
    def status(self) -> str | None:
        return self.tries[-1].status if self.tries else None

    def has_tried(self, typed: str) -> bool:
        return any(answer.typed == typed for answer in self.tries)


def tries_allowed(part: engine.Part) -> int:
    """Few enough that options cannot be worked through one by one."""
    if not part.guess_chance:
        return TYPED_TRIES
    return 2 if part.guess_chance <= 1 / 4 else 1


def progress_of(variant: engine.Variant, answers: Sequence[Answer]) -> list[PartProgress]:
    parts: list[PartProgress] = []
    for part in variant.parts:
        tries = [answer for answer in answers if answer.part == part.name]
        settled = bool(tries) and _settles(tries[-1], followed=_followed_by(part, parts))
        parts.append(PartProgress(part, tries, 0 if settled else tries_allowed(part) - len(tries)))
    return parts


def _followed_by(part: engine.Part, earlier: Sequence[PartProgress]) -> Iterator[PartProgress]:
    """Those that it carries on from, directly or not."""
    names = set(part.template.follows)
    for each in reversed(earlier):
        if each.part.name in names:
            names |= each.part.template.follows
            yield each


def _settles(answer: Answer, followed: Iterable[PartProgress]) -> bool:
    if answer.status == Status.FOLLOW_THROUGH:
        # While the slip behind it can be put right, or once it has been, so can this part.
        slips = [part for part in followed if part.status != Status.CORRECT]
        return bool(slips) and not any(part.tries_left for part in slips)
    return answer.status in (Status.CORRECT, Status.AWARDED) or answer.reveals_key
