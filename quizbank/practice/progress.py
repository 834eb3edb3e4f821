"""Where a practice question stands, worked out from its logged answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from quizbank import engine
from quizbank.answers.models import Status
from quizbank.answers.rows import AnswerRow

TYPED_TRIES = 3


@dataclass(frozen=True, slots=True)
class PartProgress:
    part: engine.Part
    tries: Sequence[AnswerRow]
    tries_left: int

    @property
    def typed(self) -> str:
        return self.tries[-1].typed if self.tries else ""

    @property
    def status(self) -> str | None:
        return self.tries[-1].status if self.tries else None

    def try_like(self, typed: str, mark: engine.Mark) -> AnswerRow | None:
        """The latest try with this value, however it was spelt: 90 and 90.0 are one try."""
        alike = (a for a in reversed(self.tries) if a.typed == typed or "" != mark.value == a.value)
        return next(alike, None)

    def no_longer_follows(self, answer: AnswerRow, mark: engine.Mark) -> bool:
        """Whether it was right from an earlier answer, which the student has since changed."""
        return mark.status == Status.INCORRECT and _once_followed(answer, self.tries)


def tries_allowed(part: engine.Part) -> int:
    """Few enough that options cannot be worked through one by one."""
    if not part.guess_chance:
        return TYPED_TRIES
    return 2 if part.guess_chance <= 1 / 4 else 1


def progress_of(variant: engine.Variant, answers: Sequence[AnswerRow]) -> list[PartProgress]:
    parts: list[PartProgress] = []
    for part in variant.parts:
        tries = [answer for answer in answers if answer.part == part.name]
        settled = bool(tries) and _settles(tries, followed=_followed_by(part, parts))
        left = tries_allowed(part) - len({answer.value or answer.typed for answer in tries})
        parts.append(PartProgress(part, tries, 0 if settled else max(left, 0)))
    return parts


def _followed_by(part: engine.Part, earlier: Sequence[PartProgress]) -> Iterator[PartProgress]:
    """Those that it carries on from, directly or not."""
    names = set(part.template.follows)
    for each in reversed(earlier):
        if each.part.name in names:
            names |= each.part.template.follows
            yield each


def _settles(tries: Sequence[AnswerRow], followed: Iterable[PartProgress]) -> bool:
    answer = tries[-1]
    if answer.status == Status.FOLLOW_THROUGH:
        # While the slip behind it can be put right, or once it has been, so can this part.
        slips = [part for part in followed if part.status != Status.CORRECT]
        return bool(slips) and not any(part.tries_left for part in slips)
    gives_away = answer.reveals_key and not _once_followed(answer, tries)
    return answer.status in (Status.CORRECT, Status.AWARDED) or gives_away


def _once_followed(answer: AnswerRow, tries: Sequence[AnswerRow]) -> bool:
    return any(a.value == answer.value and a.status == Status.FOLLOW_THROUGH for a in tries)
