"""What the kinds with a typed answer share: a computed key, named mistakes and follow-through."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

from grading import DIAGNOSES
from quizbank.engine.compiled import Calculation, Passage, Scope, spend
from quizbank.engine.expressions import ExpressionError, Run
from quizbank.engine.faults import DrawError, OverBudgetError, Rejection
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import MAX_VALUE_LENGTH, Mark, Names, Part, PartTemplate, State
from quizbank.engine.text.maths import mathml

MAX_MISTAKES = 12
MAX_LABEL_LENGTH = 80


@dataclass(frozen=True)
class Mistake:
    """A known wrong method."""

    name: str
    label: str
    line: int
    value: Calculation
    when: Calculation | None
    feedback: Passage
    may_coincide: bool
    reveals_key: bool


class KeyedTemplate(PartTemplate):
    answer_key: ClassVar[str] = "answer"

    def __init__(self, fields: Fields, names: Names) -> None:
        self.answer = self.read_value(fields, self.answer_key, names.before, names.later_parts)
        super().__init__(fields, names, self.answer.names)
        if fields.flag("follow_through", default=True):
            self.follows = self.answer.names.intersection(names.earlier_parts)
        self.mistakes: tuple[Mistake, ...] = ()
        for section in fields.sections("mistakes", "a mistake", most=MAX_MISTAKES):
            self.mistakes += (self._load_mistake(section, names),)
        self.mistake_count = len(self.mistakes)

    def read_value(
        self, fields: Fields, key: str, names: Collection[str], later: Collection[str]
    ) -> Calculation:
        """The answer or a mistake's value, as this kind has it written."""
        return fields.calculation(key, names, later)

    def _load_mistake(self, fields: Fields, names: Names) -> Mistake:
        name = fields.slug("name")
        if name and any(name == other.name for other in self.mistakes):
            fields.fault(fields.line, f"This part already has a mistake `{name}`. Rename one.")
        known = (*names.before, names.own)
        feedback = fields.passage("feedback", known)
        mistake = Mistake(
            name=name,
            label=fields.string("label", longest=MAX_LABEL_LENGTH),
            line=fields.line,
            value=self.read_value(fields, "value", known, names.later_parts),
            when=fields.optional_calculation("when", known),
            feedback=feedback,
            may_coincide=fields.flag("may_coincide"),
            reveals_key=fields.flag("reveals_key") or not feedback.names.isdisjoint(names.parts),
        )
        fields.finish()
        return mistake

    @abstractmethod
    def compute(self, calculation: Calculation, scope: Scope, run: Run) -> Any:
        """The answer or a mistake's value, in the JSON-able form that a record stores."""

    def derive(self, scope: Scope, run: Run) -> State:
        return {"key": self.compute(self.answer, scope, run)}

    def draw(self, scope: Scope, run: Run, rng: Random) -> State:
        return self.derive(scope, run)

    def rederive(self, stored: State, scope: Scope, run: Run) -> State:
        return self.derive(scope, run)

    def key_depends_on(self, names: Collection[str]) -> bool:
        return not self.answer.names.isdisjoint(names)

    def describe(self, diagnosis: str) -> str:
        for mistake in self.mistakes:
            if mistake.name == diagnosis:
                return mistake.label or super().describe(diagnosis)
        return DIAGNOSES.get(diagnosis) or super().describe(diagnosis)


class KeyedPart(Part):
    template: KeyedTemplate
    steps_to_compare: ClassVar[int]  # what comparing a mistake with the key costs a draw's budget

    @abstractmethod
    def parse(self, typed: str) -> Any:
        """The reading of `typed`, or `Unreadable`."""

    @abstractmethod
    def canonical(self, reading: Any) -> str:
        """One spelling for all the ways to type this answer."""

    @abstractmethod
    def accepts(self, reading: Any) -> bool:
        """Whether `reading` is right."""

    @abstractmethod
    def matches(self, reading: Any, computed: Any) -> bool:
        """Whether `reading` is what a student who arrived at `computed` might type."""

    @abstractmethod
    def would_accept(self, computed: Any) -> bool:
        """Whether a student who arrived at `computed` could be marked right."""

    def diagnose(self, reading: Any, value: str) -> Mark:
        """The mark for a wrong answer that is no named mistake."""
        return Mark(self.name, "incorrect", value)

    def is_trivial(self, own: Scope) -> bool:
        """Whether this key, worked out from the student's `own` values, takes no work to reach."""
        return False

    def read(self, typed: str) -> str:
        try:
            return mathml(self.parse(typed).latex)
        except ExpressionError:
            return ""  # readable, but too long or deep to typeset

    def judge(self, typed: str) -> Mark:
        reading = self.parse(typed)
        value = self.canonical(reading)[:MAX_VALUE_LENGTH]
        if self.accepts(reading):
            return Mark(self.name, "correct", value)
        if mistake := self._mistake_behind(reading):
            feedback = self.values.feedback(mistake.feedback)
            return Mark(self.name, "incorrect", value, mistake.name, feedback, mistake.reveals_key)
        return self.diagnose(reading, value)

    def _mistake_behind(self, reading: Any) -> Mistake | None:
        try:
            for mistake, computed in self.applicable_mistakes(Run()):
                if self.matches(reading, computed):
                    return mistake
        except DrawError:
            pass  # the stored key has settled the mark; only the diagnosis is lost
        return None

    def applicable_mistakes(self, run: Run) -> Iterator[tuple[Mistake, Any]]:
        """Each mistake that has a value on this draw, with that value."""
        for mistake in self.template.mistakes:
            computed = self._work_out(mistake, run)
            if not isinstance(computed, DrawError):
                yield mistake, computed

    def _work_out(self, mistake: Mistake, run: Run) -> Any:
        """The mistake's value, or the `DrawError` that says why it has none."""
        scope = self.values.scope
        if mistake.when and not mistake.when.holds(scope, run):
            return DrawError("Its `when` is false.")
        try:
            return self.template.compute(mistake.value, scope, run)
        except OverBudgetError:
            raise
        except DrawError as error:
            return error

    def flaw(self, run: Run) -> Rejection | None:
        for mistake, computed in self.applicable_mistakes(run):
            spend(run, self.steps_to_compare, mistake.line)
            if not mistake.may_coincide and self.would_accept(computed):
                return Rejection(
                    mistake.line,
                    f"the mistake `{mistake.name}` would be marked right",
                    "Change the numbers or the precision so that it differs from the key, or set "
                    "`may_coincide: true`.",
                    misleads=False,
                )
        return None

    def rehearse(self, run: Run) -> dict[int, str]:
        reasons = {}
        for mistake in self.template.mistakes:
            computed = self._work_out(mistake, run)
            reasons[mistake.line] = str(computed) if isinstance(computed, DrawError) else ""
            if not reasons[mistake.line]:
                self.values.inline(mistake.feedback, run)
        return reasons

    def follow(self, typed: str, own: Scope, run: Run) -> State | None:
        try:
            state = self.template.derive({**self.values.scope, **own}, run)
        except DrawError:
            return None
        followed = self.template.open(state, self.values, plain=False)
        assert isinstance(followed, KeyedPart)
        if followed.is_trivial(own) or not self.follows_to(self.parse(typed), followed):
            return None
        return state

    def follows_to(self, reading: Any, followed: "KeyedPart") -> bool:
        """Whether `reading` is right for this part as it is on the student's own values."""
        return self.matches(reading, followed.state["key"])
