"""Who a planned repair moves, and by how much."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.bank.versions import published
from quizbank.bank.wording import worded_differently
from quizbank.quizzes.models import Attempt
from quizbank.regrading.mastery import Move, Replayed
from quizbank.regrading.planning import Mended, Plan

NAMES_A_REASON = 30


def fingerprint(plan: Plan, replayed: Sequence[Replayed]) -> str:
    """Two plans with the same fingerprint move the same marks and the same mastery."""
    proposal = plan.proposal
    marks = [
        (
            each.served.pk,
            each.old_score,
            each.new_score,
            [(rewrite.old.id, rewrite.new and rewrite.new.status) for rewrite in each.rewrites],
        )
        for each in plan.mended
        if each.rewrites or each.gain
    ]
    mastery = [
        (each.mastery.pk, move.topic.pk, move.before.score, move.after.score)
        for each in replayed
        for move in each.moves
    ]
    left_out = [each.served.pk for each in plan.left_out]
    terms = (proposal.remedy.description, proposal.reach.description, proposal.never_lower)
    return hashlib.sha256(repr((terms, marks, mastery, left_out)).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class ScoreMove:
    attempt: Attempt
    gain: Fraction

    @property
    def after(self) -> Fraction:
        return (self.attempt.score or Fraction(0)) + self.gain


@dataclass(frozen=True, slots=True)
class Mover:
    student: User
    scores: list[ScoreMove]
    mastery: list[Move]


@dataclass(frozen=True, slots=True)
class Kept:
    """A mark that would have fallen."""

    student: User
    attempt: Attempt
    mended: Mended


@dataclass(frozen=True, slots=True)
class Obstacle:
    reason: str
    count: int
    names: list[str]
    others: int  # students beyond those named


@dataclass(frozen=True, slots=True)
class Example:
    before: engine.Variant
    after: engine.Variant

    @property
    def keys(self) -> list[tuple[engine.Part, engine.Part]]:
        old = {part.name: part for part in self.before.parts}
        return [(old[part.name], part) for part in self.after.parts]

    @property
    def is_reworded(self) -> bool:
        return worded_differently(self.before, self.after)


class Preview:
    def __init__(self, plan: Plan, replayed: Sequence[Replayed]) -> None:
        self.plan = plan
        self.fingerprint = fingerprint(plan, replayed)
        self.moves = [ScoreMove(plan.attempts[pk], gain) for pk, gain in plan.gains().items()]
        self.mastery = {each.mastery.pk: each.moves for each in replayed if each.moves}
        self.rises = sum(move.gain > 0 for move in self.moves)
        self.falls = sum(move.gain < 0 for move in self.moves)
        self.under_way = sum(move.attempt.score is None for move in self.moves)
        self.unreleased = sum(
            move.attempt.score is not None and not move.attempt.scores_released
            for move in self.moves
        )
        self.spared = [each for each in plan.mended if each.spared_from is not None]
        self.overridden = sum(
            each.question is not None and each.question.override is not None for each in plan.mended
        )
        self.verdicts = sum(
            rewrite.new is not None and rewrite.new.status != rewrite.old.status
            for rewrite in plan.rewrites
        )

    def movers(self) -> list[Mover]:
        """Those who lose most come first."""
        scores = defaultdict(list)
        for move in self.moves:
            if move.gain:
                scores[move.attempt.student_id].append(move)
        mastery = self.mastery
        if course := self.plan.proposal.reach.course:
            # The mastery of someone who has left is no longer the instructors' to see.
            present = set(course.memberships.students().values_list("user", flat=True))
            mastery = {student: moves for student, moves in mastery.items() if student in present}
        students = User.objects.only("name").in_bulk(scores.keys() | mastery.keys())
        movers = [Mover(user, scores[pk], mastery.get(pk, [])) for pk, user in students.items()]
        return sorted(movers, key=_worst_first)

    def kept(self) -> list[Kept]:
        students = User.objects.only("name").in_bulk({m.served.student_id for m in self.spared})
        kept = [
            Kept(
                students[each.served.student_id], self.plan.attempts[each.question.attempt_id], each
            )
            for each in self.spared
            if each.question
        ]
        return sorted(kept, key=lambda each: each.student.name.lower())

    def obstacles(self) -> list[Obstacle]:
        students = defaultdict(list)
        for each in self.plan.left_out:
            students[each.reason].append(each.served.student_id)
        everyone = {each.served.student_id for each in self.plan.left_out}
        people = User.objects.only("name").in_bulk(everyone)
        obstacles = []
        for reason, ids in students.items():
            names = sorted(people[pk].name for pk in set(ids))
            shown = names[:NAMES_A_REASON]
            obstacles.append(Obstacle(reason, len(ids), shown, len(names) - len(shown)))
        return obstacles

    def example(self) -> Example | None:
        """A variant whose keys change, where there is one."""
        for each in self.plan.mended:
            if each.old_record != each.served.record:
                before = engine.reopen(published(each.old_version_id).template, each.old_record)
                return Example(before, each.served.reopen())
        return None


def _worst_first(mover: Mover) -> tuple[Fraction, int, str]:
    gain = sum((move.gain for move in mover.scores), Fraction())
    return gain, sum(move.points for move in mover.mastery), mover.student.name.lower()
