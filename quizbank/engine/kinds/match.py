"""A part in which each numbered item is matched to a lettered one, marked all or nothing."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from math import perm
from random import Random
from string import ascii_uppercase

from grading import Unreadable
from grading.limits import MAX_LENGTH, too_long
from quizbank.engine.compiled import Passage, Scope
from quizbank.engine.expressions import Run
from quizbank.engine.faults import DrawError, Rejection
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import Mark, Names, Part, PartTemplate, State
from quizbank.engine.kinds.pools import MAX_POOL, MAX_SHOWN, find_again, look_alike, showing
from quizbank.engine.values import Values

MAX_EXTRA = 10

_SEPARATORS = re.compile(r"[\s,;:=>→.()–-]+")
_NUMBERED = re.compile(r"([0-9]{1,2})([A-Z])")


@dataclass(frozen=True)
class Pair:
    left: Passage
    right: Passage
    feedback: Passage | None


def _load_pair(fields: Fields, names: Names) -> Pair:
    pair = Pair(
        fields.passage("left", names.variables, names.parts),
        fields.passage("right", names.variables, names.parts),
        fields.optional_passage("feedback", names.before),
    )
    fields.finish()
    return pair


class MatchTemplate(PartTemplate):
    kind = "match"
    label = "Matching"
    summary = "Two lists, to be paired up."
    usual_ask = "Match these."
    fragment = "match"

    def __init__(self, fields: Fields, names: Names) -> None:
        sections = fields.sections("pairs", "a pair", fewest=2, most=MAX_POOL)
        self.pairs = tuple(_load_pair(section, names) for section in sections)
        extra = fields.passages("extra", "An extra", names.variables, names.parts, most=MAX_EXTRA)
        super().__init__(fields, names)
        self.pairs_line = fields.line_of("pairs")
        self.show = fields.whole("show", 2, MAX_SHOWN)
        self.lefts = [pair.left for pair in self.pairs]
        # Several items may share a match, which is then shown once.
        rights = {text.source: text for text in (*(pair.right for pair in self.pairs), *extra)}
        self.rights = list(rights.values())
        self.right_of = [list(rights).index(pair.right.source) for pair in self.pairs]
        self.extra = [list(rights).index(text.source) for text in extra]
        if self.show and self.show > len(self.pairs) > 0:
            fields.fault(fields.line_of("show"), f"There are only {len(self.pairs)} pairs to show.")
        if not fields.has("show") and len(self.pairs) > MAX_SHOWN:
            fields.fault(self.pairs_line, f"At most {MAX_SHOWN} pairs can be shown. Add `show: 4`.")

    def draw(self, scope: Scope, run: Run, rng: Random) -> State | Rejection:
        lefts = rng.sample(range(len(self.pairs)), self.show or len(self.pairs))
        rights = sorted({*(self.right_of[left] for left in lefts), *self.extra})
        if len(rights) < 2:
            reason = "there is only one right side to choose"
            return Rejection(self.pairs_line, reason, "Add another under `extra`.")
        rng.shuffle(rights)
        return self._state(lefts, rights)

    def rederive(self, stored: State, scope: Scope, run: Run) -> State:
        lefts = find_again(self.lefts, stored["lefts"])
        rights = find_again(self.rights, stored["rights"])
        if lefts is None or rights is None:
            raise DrawError(
                f"A side that was shown for `{self.name}` cannot be found in the corrected "
                "version. Keep the pairs' number and order when you reword one, and list a right "
                "side that no longer has a pair under `extra`.",
                self.pairs_line,
            )
        for left in lefts:
            if self.right_of[left] not in rights:
                raise DrawError(
                    f"The corrected match for `{self.lefts[left].source}` was not shown.",
                    self.lefts[left].line,
                )
        return self._state(lefts, rights)

    def _state(self, lefts: list[int], rights: list[int]) -> State:
        return {
            "key": "".join(ascii_uppercase[rights.index(self.right_of[left])] for left in lefts),
            "lefts": showing(self.lefts, lefts),
            "rights": showing(self.rights, rights),
        }

    def value(self, state: State) -> str:
        return ", ".join(f"{number}{letter}" for number, letter in enumerate(state["key"], 1))

    def key_depends_on(self, names: Collection[str]) -> bool:
        return all(
            not (each.left.names | each.right.names).isdisjoint(names) for each in self.pairs
        )

    def open(self, state: State, values: Values, *, plain: bool) -> "MatchPart":
        return MatchPart(self, state, values)


@dataclass(frozen=True)
class Side:
    """One side as shown. `label` is a left side's number or a right side's letter."""

    label: str
    index: int  # among the template's left sides, or its right ones
    passage: Passage = field(repr=False, compare=False)
    values: Values = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        return self.values.inline(self.passage)


class MatchPart(Part):
    template: MatchTemplate

    def __init__(self, template: MatchTemplate, state: State, values: Values) -> None:
        super().__init__(template, state, values)
        self.lefts = tuple(
            Side(str(number), index, template.lefts[index], values)
            for number, index in enumerate(state["lefts"]["shown"], 1)
        )
        self.rights = tuple(
            Side(letter, index, template.rights[index], values)
            for letter, index in zip(ascii_uppercase, state["rights"]["shown"], strict=False)
        )
        self.key = self._matched(state["key"])
        self.boxes = ("", *(f"-{left.label}" for left in self.lefts))
        self.repeats = len(set(template.right_of)) < len(template.right_of)
        rights, lefts = len(self.rights), len(self.lefts)
        self.guess_chance = 1 / (rights**lefts if self.repeats else perm(rights, lefts))

    @property
    def instruction(self) -> str:
        repeats = " A letter may be right more than once." if self.repeats else ""
        return f"Choose a letter for each numbered item.{repeats}"

    @property
    def shown_texts(self) -> list[str]:
        return [self.ask, *(side.text for side in self.lefts + self.rights)]

    @property
    def listed(self) -> dict[str, list[tuple[str, Passage]]]:
        return {
            "left": [(side.label, side.passage) for side in self.lefts],
            "right": [(side.label, side.passage) for side in self.rights],
        }

    @property
    def right_answer(self) -> str:
        return self.template.value(self.state)

    @property
    def shown_key(self) -> str:
        return self.right_answer

    def feedback_on(self, left: Side) -> str:
        return self.values.feedback(self.template.pairs[left.index].feedback)

    def chosen(self, typed: str) -> dict[Side, Side]:
        """The right side given to each left one, leaving out whatever cannot be read."""
        try:
            return self._matched(typed)
        except Unreadable:
            return {}

    def _matched(self, typed: str) -> dict[Side, Side]:
        """Reads `1C 2A 3B`, or the letters alone in the items' order: `CAB`."""
        if len(typed) > MAX_LENGTH:
            raise too_long()
        text = _SEPARATORS.sub("", typed).upper()
        if text.isalpha():
            text = "".join(f"{number}{letter}" for number, letter in enumerate(text, 1))
        found = _NUMBERED.findall(text)
        sides = {side.label: side for side in self.lefts + self.rights}
        known = all(label in sides for pair in found for label in pair)
        if _NUMBERED.sub("", text) or not known or len(dict(found)) < len(found):
            raise Unreadable(f"Give each item one letter, from A to {self.rights[-1].label}.")
        return {sides[number]: sides[letter] for number, letter in found}

    def _complete(self, typed: str) -> dict[Side, Side]:
        matched = self._matched(typed)
        if missing := [left.label for left in self.lefts if left not in matched]:
            raise Unreadable(f"Choose a letter for every item. Still to do: {', '.join(missing)}.")
        return matched

    def read(self, typed: str) -> str:
        self._complete(typed)
        return ""

    def judge(self, typed: str) -> Mark:
        matched = self._complete(typed)
        pairs = sorted((left.index, right.index) for left, right in matched.items())
        value = ",".join(f"{left}:{right}" for left, right in pairs)
        right = sum(matched[left] == self.key[left] for left in self.lefts)
        if right == len(self.lefts):
            return Mark(self.name, "correct", value)
        count = f"{right} of the {len(self.lefts)} matches {'is' if right == 1 else 'are'} right."
        return Mark(self.name, "incorrect", value, feedback=count)

    def in_words(self, typed: str) -> str:
        scope = self.values.scope
        pairs = (
            f"{left.passage.markdown(scope)} → {right.passage.markdown(scope)}"
            for left, right in self.chosen(typed).items()
        )
        return "; ".join(pairs) or typed

    def ways_to_describe(self, value: str) -> Iterator[str]:
        given = set(value.split(","))
        for left in sorted(self.lefts, key=lambda side: side.index):
            for right in self.rights:
                if f"{left.index}:{right.index}" in given and right != self.key[left]:
                    yield f"Matched “{left.text}” to “{right.text}”"

    def flaw(self, run: Run) -> Rejection | None:
        for sides in (self.lefts, self.rights):
            texts = (side.passage for side in sorted(sides, key=lambda side: side.index))
            if rejection := look_alike(texts, "side", self.values, run):
                return rejection
        return None

    def rehearse(self, run: Run) -> dict[int, str]:
        feedback = (pair.feedback for pair in self.template.pairs if pair.feedback)
        for passage in (*self.template.lefts, *self.template.rights, *feedback):
            self.values.inline(passage, run)
        return {}
