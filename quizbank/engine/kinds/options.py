"""What the two kinds with options share: a pool, the options shown from it, and their letters."""

import re
from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random
from string import ascii_uppercase
from typing import ClassVar

from grading import Unreadable
from grading.choices import guess_chance, read_choice
from quizbank.engine.compiled import Calculation, Passage, Scope
from quizbank.engine.expressions import Run
from quizbank.engine.faults import DrawError, Rejection
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import Mark, Names, Part, PartTemplate, State
from quizbank.engine.kinds.pools import (
    MAX_POOL,
    MAX_SHOWN,
    TELL_APART,
    find_again,
    look_alike,
    showing,
)
from quizbank.engine.values import Values

_PLACEHOLDER = re.compile(r"\{\{ .*? \}\}", re.DOTALL)


@dataclass(frozen=True)
class PoolEntry:
    line: int
    text: Passage
    correct: Calculation | None
    when: Calculation | None
    feedback: Passage | None
    reveals_key: bool

    def is_right(self, scope: Scope, run: Run) -> bool:
        return self.correct is not None and self.correct.holds(scope, run)


def _load_entry(fields: Fields, names: Names) -> PoolEntry:
    feedback = fields.optional_passage("feedback", names.before)
    names_a_key = feedback is not None and not feedback.names.isdisjoint(names.parts)
    entry = PoolEntry(
        line=fields.line,
        text=fields.passage("text", names.variables, names.parts),
        correct=fields.optional_calculation("correct", names.before),
        when=fields.optional_calculation("when", names.before),
        feedback=feedback,
        reveals_key=fields.flag("reveals_key") or names_a_key,
    )
    fields.finish()
    return entry


def _twins(pool: Sequence[PoolEntry]) -> list[list[int]]:
    """For each entry, the others that differ from it only in their placeholders."""
    frames = [_PLACEHOLDER.sub("", entry.text.source) for entry in pool]
    return [
        [other for other, frame in enumerate(frames) if other != at and frame == frames[at]]
        for at in range(len(pool))
    ]


class OptionsTemplate(PartTemplate):
    fragment = "options"
    several: ClassVar[bool]
    instruction: ClassVar[str]

    def __init__(self, fields: Fields, names: Names) -> None:
        sections = fields.sections("options", "an option", fewest=2, most=MAX_POOL)
        self.pool = tuple(_load_entry(section, names) for section in sections)
        self.texts = [entry.text for entry in self.pool]
        needs = frozenset(
            name for entry in self.pool if entry.correct for name in entry.correct.names
        )
        super().__init__(fields, names, needs)
        self.options_line = line = fields.line_of("options")
        self.show = fields.whole("show", 2, MAX_SHOWN)
        self.twins = _twins(self.pool)
        self.shuffle = fields.flag("shuffle", default=True)
        if self.pool and not any(entry.correct for entry in self.pool):
            fields.fault(line, "No option is right. Give at least one `correct: true`.")
        if self.show and self.show > len(self.pool) > 0:
            fields.fault(
                fields.line_of("show"), f"There are only {len(self.pool)} options to show."
            )
        if not fields.has("show") and len(self.pool) > MAX_SHOWN:
            fields.fault(line, f"At most {MAX_SHOWN} options can be shown. Add `show: 4`.")

    @abstractmethod
    def pick(self, right: list[int], wrong: list[int], rng: Random) -> list[int] | Rejection:
        """Which of the pool's available entries to show."""

    @abstractmethod
    def gives_away(self, wrongly_chosen: list[PoolEntry], shown: int) -> bool:
        """Whether the verdict and feedback on these options leave nothing to work out."""

    def draw(self, scope: Scope, run: Run, rng: Random) -> State | Rejection:
        right: list[int] = []
        wrong: list[int] = []
        for index, entry in enumerate(self.pool):
            if entry.when is None or entry.when.holds(scope, run):
                (right if entry.is_right(scope, run) else wrong).append(index)
        if len(right) + len(wrong) < (self.show or 2):
            raise DrawError(
                f"`when` leaves fewer than {self.show or 2} options to show. Add options.",
                self.options_line,
            )
        shown = self.pick(right, wrong, rng)
        if isinstance(shown, Rejection):
            return shown
        shown.sort()
        if self.shuffle:
            rng.shuffle(shown)
        return self._state(shown, right)

    def rederive(self, stored: State, scope: Scope, run: Run) -> State:
        shown = find_again(self.texts, stored)
        if shown is None:
            raise DrawError(
                f"An option that was shown for `{self.name}` cannot be found in the corrected "
                "version. Keep the options' number and order when you reword one.",
                self.options_line,
            )
        right = [index for index in shown if self.pool[index].is_right(scope, run)]
        if not right:
            raise DrawError(
                f"None of the options shown for `{self.name}` is right in the corrected version.",
                self.options_line,
            )
        return self._state(shown, right)

    def _state(self, shown: list[int], right: list[int]) -> State:
        key = "".join(ascii_uppercase[at] for at, index in enumerate(shown) if index in right)
        return {"key": key, **showing(self.texts, shown)}

    def key_depends_on(self, names: Collection[str]) -> bool:
        return all(
            any(each.names.intersection(names) for each in (it.text, it.correct, it.when) if each)
            for it in self.pool
            if it.correct and it.correct.source != "false"
        )

    def value(self, state: State) -> str:
        return ", ".join(state["key"])

    def open(self, state: State, values: Values, *, plain: bool) -> "OptionsPart":
        return OptionsPart(self, state, values)


@dataclass(frozen=True)
class Option:
    """An option as shown. `index` is its place in the template's pool."""

    letter: str
    correct: bool
    index: int
    entry: PoolEntry = field(repr=False, compare=False)
    values: Values = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        return self.values.inline(self.entry.text)

    @property
    def feedback(self) -> str:
        return self.values.feedback(self.entry.feedback)


class OptionsPart(Part):
    template: OptionsTemplate
    options: tuple[Option, ...]

    def __init__(self, template: OptionsTemplate, state: State, values: Values) -> None:
        super().__init__(template, state, values)
        self.options = tuple(
            Option(letter, letter in state["key"], index, template.pool[index], values)
            for letter, index in zip(ascii_uppercase, state["shown"], strict=False)
        )
        self.guess_chance = guess_chance(len(self.options), several=template.several)

    @property
    def instruction(self) -> str:
        return self.template.instruction

    @property
    def shown_texts(self) -> list[str]:
        return [self.ask, *(option.text for option in self.options)]

    @property
    def listed(self) -> dict[str, list[tuple[str, Passage]]]:
        return {"options": [(option.letter, option.entry.text) for option in self.options]}

    @property
    def right_answer(self) -> str:
        return self.state["key"] if self.template.several else self.state["key"][0]

    @property
    def shown_key(self) -> str:
        return ", ".join(self.state["key"])

    def _chosen(self, typed: str) -> list[Option]:
        places = read_choice(typed, len(self.options), several=self.template.several)
        return [self.options[place] for place in sorted(places)]

    def read(self, typed: str) -> str:
        self._chosen(typed)
        return ""

    def judge(self, typed: str) -> Mark:
        chosen = self._chosen(typed)
        value = ",".join(map(str, sorted(option.index for option in chosen)))
        wrong = [option for option in chosen if not option.correct]
        # A corrected version may leave a single choice with two right options; either will do.
        complete = not self.template.several or len(chosen) == len(self.state["key"])
        if complete and not wrong:
            return Mark(self.name, "correct", value)
        notes = [(option.letter, note) for option in wrong if (note := option.feedback)]
        feedback = " ".join(
            f"({letter}) {note}" if self.template.several else note for letter, note in notes
        )
        reveals = self.template.gives_away([option.entry for option in wrong], len(self.options))
        return Mark(self.name, "incorrect", value, feedback=feedback, reveals_key=reveals)

    def in_words(self, typed: str) -> str:
        try:
            chosen = self._chosen(typed)
        except Unreadable:
            return typed
        return "; ".join(option.entry.text.markdown(self.values.scope) for option in chosen)

    def flaw(self, run: Run) -> Rejection | None:
        texts = (self.template.texts[index] for index in sorted(self.state["shown"]))
        return look_alike(texts, "option", self.values, run) or self._unshown_twin(run)

    def _unshown_twin(self, run: Run) -> Rejection | None:
        """On some numbers, a false statement reads just as a true one of the pool does."""
        pool, scope, shown = self.template.pool, self.values.scope, self.state["shown"]
        for option in self.options:
            for twin in (pool[at] for at in self.template.twins[option.index] if at not in shown):
                if (
                    (twin.when is None or twin.when.holds(scope, run))
                    and twin.is_right(scope, run) != option.correct
                    and self.values.inline(twin.text, run) == option.text
                ):
                    return Rejection(
                        option.entry.line,
                        f"this option looks the same as the one on line {twin.line}",
                        TELL_APART,
                    )
        return None

    def rehearse(self, run: Run) -> dict[int, str]:
        reasons = {}
        for entry in self.template.pool:
            applies = entry.when is None or entry.when.holds(self.values.scope, run)
            reasons[entry.line] = "" if applies else "Its `when` is false."
            if applies:
                for passage in filter(None, (entry.text, entry.feedback)):
                    self.values.inline(passage, run)
        return reasons
