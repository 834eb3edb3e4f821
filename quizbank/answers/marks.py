"""The one rule for a mark: a function of what was served, what was typed and the rulings since.

Stored verdicts and scores are its cache, which `answers.log` and `quizzes.scoring` write.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from quizbank import engine
from quizbank.answers.keys import Keys
from quizbank.answers.rulings import Kind, OpenVersion, Served, in_force
from quizbank.answers.worth import Status, Worth
from quizbank.bank.versions import published

if TYPE_CHECKING:
    from quizbank.answers.models import Ruling


@dataclass(frozen=True, slots=True)
class Check:
    """All that was in the boxes when the student pressed Check, or when their attempt ended."""

    at: datetime
    boxes: Mapping[str, str]
    tried: Sequence[str]  # the parts for which it was a try
    counted: Sequence[str] = ()  # those of them that were unaided, and so bear on mastery
    is_sheet: bool = False  # it replaces earlier tries, even right ones

    def dump(self) -> list[Any]:
        return [self.at.isoformat(), dict(self.boxes), list(self.tried), list(self.counted)]

    @classmethod
    def load(cls, stored: Sequence[Any]) -> "Check":
        return cls(datetime.fromisoformat(stored[0]), *stored[1:])


@dataclass(frozen=True, slots=True)
class Try:
    part: engine.Part
    number: int
    typed: str
    at: datetime
    counts: bool
    status: str
    mark: engine.Mark  # what the answer itself earns, whatever was given to all


@dataclass(frozen=True, slots=True)
class Outcome:
    keys: Keys
    tries: Sequence[Try]
    earned: Fraction | None = None  # by the answers; None in practice, and until an attempt ends
    floors: Sequence[tuple["Ruling", Fraction]] = ()  # the mark before each "never lower" ruling
    kept: Sequence[tuple[Keys, Sequence[Try]]] = ()  # for homework, the verdicts before each

    @property
    def score(self) -> Fraction | None:
        if self.earned is None or self.keys.set_mark is None:
            return self.without(None)
        return self.keys.set_mark

    @property
    def is_kept(self) -> bool:
        return self.keys.set_mark is None and self.score != self.earned

    def without(self, ruling: "Ruling | None") -> Fraction | None:
        """The mark, were none set by hand and had this ruling been free to lower it."""
        if self.earned is None:
            return None
        return max([self.earned, *(floor for kept, floor in self.floors if kept is not ruling)])


def outcome(
    served: Served,
    checks: Sequence[Check],
    rulings: Iterable["Ruling"],
    worth: Worth | None = None,
    open_version: OpenVersion = published,
) -> Outcome:
    keys = Keys(served.version, served.variant)
    never_lower: list[tuple[Ruling, Keys]] = []  # each with the keys that it replaced
    for ruling in in_force(rulings):
        before, keys = keys, keys.under(ruling, open_version)
        if ruling.kind == Kind.UNKEEP:
            never_lower.clear()
        elif ruling.never_lower and keys.was_changed_by(ruling):
            never_lower.append((ruling, before))
    tries = _tries(keys, checks)
    if served.is_homework:
        kept = [(old, _homework_then(served, old, checks, r.made_at)) for r, old in never_lower]
        return Outcome(keys, tries + _awarded_untried(keys, tries, served.at), kept=kept)
    if not (worth and checks):
        return Outcome(keys, tries)
    earned, carried = _earned(keys, checks, tries, worth), _carried(keys, checks)
    if earned == worth.marks or (carried and carried.marks is not None):
        return Outcome(keys, tries, earned)  # a carried mark has all that was kept at the time
    floors = [(r, _earned(old, checks, _tries(old, checks), worth)) for r, old in never_lower]
    return Outcome(keys, tries, earned, floors)


def _homework_then(served: Served, keys: Keys, checks: Sequence[Check], at: datetime) -> list[Try]:
    tries = _tries(keys, [check for check in checks if check.at <= at])
    return tries + _awarded_untried(keys, tries, served.at) if served.at <= at else []


def _tries(keys: Keys, checks: Sequence[Check]) -> list[Try]:
    """Each check is marked whole, so follow-through uses the values that were really there."""
    carried = _carried(keys, checks)
    numbers: Counter[str] = Counter()
    solved: set[str] = set()  # a retry after a right answer is one that a wrong key provoked
    tries = []
    for check in checks:
        marks = engine.mark(keys.variant, check.boxes)
        for part, mark in zip(keys.variant.parts, marks, strict=True):
            if part.name not in check.tried:
                continue
            numbers[part.name] += 1
            if part.name in solved and not check.is_sheet and not carried:
                continue
            if mark.status == Status.CORRECT:
                solved.add(part.name)
            typed, counts = check.boxes.get(part.name, ""), part.name in check.counted
            status = keys.status_of(mark)
            tries.append(Try(part, numbers[part.name], typed, check.at, counts, status, mark))
    return list(_as_carried(tries, carried)) if carried else tries


def _earned(keys: Keys, checks: Sequence[Check], tries: Sequence[Try], worth: Worth) -> Fraction:
    carried = _carried(keys, checks)
    if carried and carried.marks is not None:
        return carried.marks
    return worth.earned(keys.variant, {each.part.name: each.status for each in tries})


def _awarded_untried(keys: Keys, tries: Sequence[Try], at: datetime) -> list[Try]:
    """Homework is scored from its tries, so a part that was given to all needs one."""
    untried = keys.awarded - {each.part.name for each in tries}
    return [
        Try(part, 1, "", at, False, Status.AWARDED.value, engine.Mark(part.name, "blank"))
        for part in keys.variant.parts
        if part.name in untried
    ]


def _carried(keys: Keys, checks: Sequence[Check]) -> "Ruling | None":
    """What the first release made of these very answers. Other answers are marked afresh."""
    ruling = keys.carried
    return ruling if ruling and checks and checks[-1].boxes == ruling.verdicts["boxes"] else None


def _as_carried(tries: Sequence[Try], ruling: "Ruling") -> Iterator[Try]:
    verdicts = {(part, number): rest for part, number, *rest in ruling.verdicts["tries"]}
    for each in tries:
        if verdict := verdicts.get((each.part.name, each.number)):
            status, diagnosis, reveals_key = verdict
            mark = replace(each.mark, diagnosis=diagnosis, reveals_key=reveals_key)
            yield replace(each, status=status, mark=mark)
