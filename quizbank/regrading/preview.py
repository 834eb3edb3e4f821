"""Who a planned regrade moves, and by how much: the stored marks beside those that it gives."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.answers.keys import Keys, keys_of
from quizbank.answers.replaying import MasteryMove, Replayed
from quizbank.answers.rows import Rewrite
from quizbank.answers.worth import Status
from quizbank.bank.wording import worded_differently
from quizbank.gradebook.record import on_record
from quizbank.homework.preview import TotalMove, totals_moved
from quizbank.quizzes.models import Attempt
from quizbank.regrading.planning import Move, RegradePlan

NAMES_A_REASON = 30
EXAMPLES_TRIED = 50


def fingerprint(plan: RegradePlan) -> str:
    """Two plans with the same fingerprint change the same marks and verdicts in the same way."""
    marks = []
    for move in plan.moves:
        gain = scored.gain if (scored := move.scored) else 0
        verdicts = [*filter(None, map(_change_of_verdict, move.marked.rewrites))]
        if gain or verdicts or move.spared_from is not None:
            marks.append((move.marked.served.pk, gain, move.spared_from, verdicts))
    ruling, reasons = plan.ruling, sorted({reason for _, reason in plan.left_out})
    terms = (ruling.description, ruling.reach, ruling.never_lower)
    return hashlib.sha256(repr((terms, marks, reasons)).encode()).hexdigest()


def _change_of_verdict(rewrite: Rewrite) -> tuple[str | None, str | None] | None:
    old, new = (row.status if row else None for row in (rewrite.old, rewrite.new))
    return None if old == new else (old, new)


def _in_words(rewrite: Rewrite) -> tuple[str, str, str] | None:
    row, change = rewrite.old or rewrite.new, _change_of_verdict(rewrite)
    if not (row and change):
        return None
    old, new = (Status(status or Status.BLANK).label for status in change)
    return row.part, old, new if rewrite.new else "Not counted"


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
    homework: list[TotalMove]
    answers: list[tuple[str, str, str, int]]  # in homework: a part, old and new verdict, how often
    mastery: list[MasteryMove]


@dataclass(frozen=True, slots=True)
class Obstacle:
    reason: str
    count: int
    names: list[str]
    others: int  # students beyond those named


@dataclass(frozen=True, slots=True)
class BeforeAndAfter:
    before: Keys
    after: Keys

    @property
    def parts(self) -> list[tuple[engine.Part, engine.Part]]:
        old = {part.name: part for part in self.before.variant.parts}
        return [(old[part.name], part) for part in self.after.variant.parts]

    @property
    def is_reworded(self) -> bool:
        return worded_differently(self.before.variant, self.after.variant)


class Preview:
    def __init__(self, plan: RegradePlan, replayed: Sequence[Replayed]) -> None:
        self.plan = plan
        self.fingerprint = fingerprint(plan)
        gains: dict[Attempt, Fraction] = defaultdict(Fraction)
        for scored in plan.scored:
            gains[scored.attempt] += scored.gain
        self.scores = [ScoreMove(attempt, gain) for attempt, gain in gains.items() if gain]
        self.mastery = {each.mastery.pk: each.moves for each in replayed if each.moves}
        self.homework: list[TotalMove] = []
        if course := plan.reach.course:  # a fix to one quiz can move a goal too
            remarked = [move.marked for move in plan.moves]
            everyone = set(on_record(course.memberships.all()).values_list("user", flat=True))
            self.homework += totals_moved(course, plan.ruling, remarked, replayed, everyone)
        self.rises = sum(gain > 0 for gain in _gains(self))
        self.falls = sum(gain < 0 for gain in _gains(self))
        self.under_way = len({m.question.attempt for m in plan.moves if m.question} - gains.keys())
        self.unreleased = sum(not attempt.scores_released for attempt in gains)
        self.set_by_hand = sum(move.is_set for move in plan.moves)
        self.verdicts = sum(map(bool, map(_change_of_verdict, plan.rewrites)))

    def movers(self) -> list[Mover]:
        """Those who lose most come first."""
        scores = defaultdict(list)
        for move in self.scores:
            scores[move.attempt.student_id].append(move)
        homework = defaultdict(list)
        for total in self.homework:
            homework[total.student_id].append(total)
        answers: dict[int, Counter[tuple[str, str, str]]] = defaultdict(Counter)
        for each in self.plan.moves:
            if (served := each.marked.served).is_homework:
                for words in filter(None, map(_in_words, each.marked.rewrites)):
                    answers[served.student_id][words] += 1
        mastery = self.mastery
        if course := self.plan.reach.course:
            # The mastery of someone who has left is no longer the instructors' to see.
            present = set(course.memberships.students().values_list("user", flat=True))
            mastery = {student: moves for student, moves in mastery.items() if student in present}
        students = User.objects.only("name").in_bulk({*scores, *homework, *answers, *mastery})
        movers = []
        for pk, user in students.items():
            counted = [(*words, count) for words, count in answers[pk].items()]
            movers.append(Mover(user, scores[pk], homework[pk], counted, mastery.get(pk, [])))
        return sorted(movers, key=_worst_first)

    def kept(self) -> list[tuple[str, Move]]:
        """The marks that would have fallen, each with its student's name."""
        spared = [move for move in self.plan.moves if move.spared_from is not None]
        people = User.objects.only("name").in_bulk({m.marked.served.student_id for m in spared})
        kept = [(people[move.marked.served.student_id].name, move) for move in spared]
        return sorted(kept, key=lambda pair: pair[0].lower())

    def obstacles(self) -> list[Obstacle]:
        students = defaultdict(list)
        for served, reason in self.plan.left_out:
            students[reason].append(served.student_id)
        people = User.objects.only("name").in_bulk({s.student_id for s, _ in self.plan.left_out})
        obstacles = []
        for reason, ids in students.items():
            names = sorted(people[pk].name for pk in set(ids))
            shown = names[:NAMES_A_REASON]
            obstacles.append(Obstacle(reason, len(ids), shown, len(names) - len(shown)))
        return obstacles

    def example(self) -> BeforeAndAfter | None:
        """A variant whose keys or wording change, and by preference one whose verdicts do."""
        for move in sorted(self.plan.moves, key=lambda m: not m.marked.rewrites)[:EXAMPLES_TRIED]:
            facts, rulings = move.marked.served.facts(), move.marked.rulings
            example = BeforeAndAfter(keys_of(facts, rulings[:-1]), keys_of(facts, rulings))
            before, after = example.before, example.after
            if before.version != after.version or before.variant.record() != after.variant.record():
                return example
        return None


def _gains(of: Preview | Mover) -> list[Fraction]:
    return [move.gain for move in of.scores] + [total.gain for total in of.homework]


def _worst_first(mover: Mover) -> tuple[Fraction, int, str]:
    gain = sum(_gains(mover), Fraction())
    return gain, sum(move.points for move in mover.mastery), mover.student.name.lower()
