"""What the manual says of marks, deadlines, release and mastery, with none of the product's code.

The question is "Take a and b": `total` is a + b + slip, and `triple` is three times that. An answer
is held as how far it is from a + b (or from three times a + b, in threes), or as BLANK or JUNK.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction

PARTS = ("total", "triple")
BLANK, JUNK = "", "(("
MARKS = 4
GRACE = timedelta(seconds=10)


@dataclass(frozen=True)
class Edition:
    number: int
    slip: int
    weight: int  # of `total`; `triple` has 1
    published: datetime


@dataclass(eq=False)
class Fix:
    kind: str  # rekey, widen, award, set, unkeep or undo
    made: datetime
    keeps: bool = False
    edition: Edition | None = None
    parts: tuple = ()
    amount: Fraction | int | None = None
    undoes: tuple = ()
    only: object = None  # the one attempt whose mark it sets
    in_practice: bool = False
    in_quiz: bool = True  # a quiz that has served nobody takes only a corrected version
    id: int = 0


def live(fixes):
    return [fix for fix in fixes if not is_undone(fix, fixes)]


def is_undone(fix, fixes):
    return any(fix in other.undoes and not is_undone(other, fixes) for other in fixes)


@dataclass(frozen=True)
class Key:
    edition: Edition
    within: tuple = (0, 0)
    given: frozenset = frozenset()

    def after(self, fix):
        if fix.kind == "rekey":
            return Key(fix.edition, self.within, self.given)
        if fix.kind == "widen":
            pairs = zip(PARTS, self.within, strict=True)
            within = tuple(max(old, fix.amount * (part in fix.parts)) for part, old in pairs)
            return Key(self.edition, within, self.given)
        return Key(self.edition, self.within, self.given | set(fix.parts))

    def verdicts(self, answers):
        total, triple = (answers[part] for part in PARTS)
        found = {}
        for part, scale, within in zip(PARTS, (1, 3), self.within, strict=True):
            if part in self.given:
                found[part] = "awarded"
            elif answers[part] in (BLANK, JUNK):
                found[part] = "none"
            elif scale * abs(answers[part] - self.edition.slip) <= within:
                found[part] = "right"
            elif (
                part == "triple"
                and total not in (BLANK, JUNK)
                and 3 * abs(triple - total) <= within
            ):
                found[part] = "follows"
            else:
                found[part] = "wrong"
        return found

    def earned(self, answers, scheme):
        first, second = (v not in ("none", "wrong") for v in self.verdicts(answers).values())
        if scheme == "whole":
            return Fraction(MARKS * (first and second))
        weight = self.edition.weight
        return Fraction(MARKS * (weight * first + second), weight + 1)


@dataclass(eq=False)
class Work:
    """One student's go at the question. On its own, it is a practice question checked once."""

    student: object
    edition: Edition
    started: datetime
    id: int
    base: int  # a + b
    cells: dict = field(default_factory=lambda: dict.fromkeys(PARTS, (BLANK, None)))

    @property
    def answers(self):
        return {part: answer for part, (answer, _) in self.cells.items()}

    def fixes(self, fixes):
        return [fix for fix in live(fixes) if fix.in_practice and fix.made > self.started]

    def keys(self, fixes):
        """Each fix that reaches it, with the key before and after."""
        key = Key(self.edition)
        for fix in self.fixes(fixes):
            before, key = key, key.after(fix)
            yield fix, before, key

    def key(self, fixes):
        return [Key(self.edition), *(after for _, _, after in self.keys(fixes))][-1]

    def evidence(self, fixes):
        return list(self.key(fixes).verdicts(self.answers).values())


@dataclass(eq=False)
class Sitting(Work):
    minutes: int | None = None
    factor: Fraction = Fraction(1)
    scheme: str = "parts"
    deadline: datetime | None = None
    reopened_until: datetime | None = None
    extension: int = 0
    stopped: bool = False
    ended: datetime | None = None
    late: list = field(default_factory=list)  # (part, answer, when it was made), not yet accepted
    late_parts: set = field(default_factory=set)
    shows_score: bool = False
    shows_solution: bool = False
    released: datetime | None = None
    first: dict | None = None  # the cells as they were at the first release

    def fixes(self, fixes):
        return [fix for fix in self.course_fixes(fixes) if fix.in_quiz]

    def course_fixes(self, fixes):
        def is_built_in(fix):
            return (
                fix.edition
                and fix.made < self.started
                and fix.edition.number <= self.edition.number
            )

        return [fix for fix in live(fixes) if fix.only in (None, self) and not is_built_in(fix)]

    def score(self, fixes):
        if self.ended is None:
            return None
        kept, by_hand = [], None
        for fix, before, after in self.keys(fixes):
            if fix.kind == "set":
                by_hand = fix.amount
            elif fix.kind == "unkeep":
                kept = []
            elif fix.keeps and before != after:
                kept.append(before.earned(self.answers, self.scheme))
        earned = self.key(fixes).earned(self.answers, self.scheme)
        return max([earned, *kept]) if by_hand is None else by_hand

    def evidence(self, fixes):
        if not self.shows_score:
            return []
        first = {part: answer for part, (answer, _) in self.first.items()}
        then, now = (self.key(fixes).verdicts(each) for each in (first, self.answers))
        return [now[part] if first[part] == self.answers[part] else then[part] for part in PARTS]

    def deadline_given(self, closes):
        if self.stopped:
            return self.deadline
        end = self.reopened_until or closes
        if self.minutes and not self.reopened_until:
            limit = self.started + timedelta(minutes=self.minutes)
            end = min(limit, closes or limit) + timedelta(
                minutes=float(self.minutes * (self.factor - 1))
            )
        return end and end + timedelta(minutes=self.extension)

    def accept_late_saves(self):
        for part, answer, made in self.late:
            write(self.cells, part, answer, made)
            if self.released and made <= self.released:
                write(self.first, part, answer, made)
        self.late = []


def write(cells, part, answer, made):
    if is_later(cells, part, made):
        cells[part] = answer, made


def is_later(cells, part, made):
    return cells[part][1] is None or made > cells[part][1]


@dataclass
class Quiz:
    pinned: Edition
    minutes: int | None
    closes: datetime | None
    scheme: str
    show_scores: str
    show_solutions: str
    by_hand: set = field(default_factory=set)
    sittings: list = field(default_factory=list)
    fixes: list = field(default_factory=list)

    @property
    def serves(self):
        rekeys = [fix for fix in live(self.fixes) if fix.kind == "rekey"]
        is_corrected = rekeys and rekeys[-1].made > self.pinned.published
        return rekeys[-1].edition if is_corrected else self.pinned

    @property
    def running(self):
        return [each for each in self.sittings if each.ended is None]

    def has_closed(self, now):
        return self.closes is not None and self.closes <= now

    def catch_up(self, now):
        for each in self.running:
            if each.deadline and now > each.deadline + GRACE:
                each.ended = each.deadline
        is_over = self.has_closed(now - GRACE) and not self.running
        reached = {"end", "close"} if is_over else {"end"}
        scores = "scores" in self.by_hand or self.show_scores in reached
        solutions = scores and ("solutions" in self.by_hand or self.show_solutions in reached)
        for each in self.sittings:
            if each.ended and scores:
                each.shows_score, each.shows_solution = True, each.shows_solution or solutions
                if each.released is None:
                    each.released, each.first = now, dict(each.cells)
