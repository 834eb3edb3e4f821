"""What every answer kind provides: a part as written, and that part in one variant."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from random import Random
from typing import Any, ClassVar, Literal

from quizbank.engine.compiled import Passage, Scope
from quizbank.engine.expressions import Run
from quizbank.engine.faults import Rejection
from quizbank.engine.fields import Fields
from quizbank.engine.values import Values

MAX_MARKS = 100
MAX_VALUE_LENGTH = 100

State = dict[str, Any]  # what a variant's record holds for one part; JSON-able
Status = Literal["correct", "follow_through", "incorrect", "invalid", "blank"]
Interval = tuple[Fraction, Fraction]


@dataclass(frozen=True)
class Mark:
    part: str
    status: Status
    value: str = ""  # canonical, for dashboards: the number read, or the pool indices chosen
    diagnosis: str = ""
    feedback: str = ""  # safe HTML
    reveals_key: bool = False


@dataclass(frozen=True)
class Names:
    """The names that the part at `place` may use."""

    variables: tuple[str, ...]
    parts: tuple[str, ...]
    place: int

    @property
    def own(self) -> str:
        return self.parts[self.place]

    @property
    def earlier_parts(self) -> tuple[str, ...]:
        return self.parts[: self.place]

    @property
    def before(self) -> tuple[str, ...]:
        return self.variables + self.earlier_parts

    @property
    def later_parts(self) -> tuple[str, ...]:
        return self.parts[self.place + 1 :]


class PartTemplate(ABC):
    """A part as the author wrote it. Nothing changes it once it is loaded."""

    kind: ClassVar[str]
    label: ClassVar[str]  # its name on pages
    summary: ClassVar[str]
    usual_ask: ClassVar[str] = ""  # what a new part starts with
    fragment: ClassVar[str] = "typed"  # the HTML in templates/parts/ that takes its answer
    exam_type: ClassVar[str | None] = None
    mistake_count = 0
    has_range = False  # whether `Part.widened` applies
    takes_spellings = False  # whether `Part.accepting` applies
    steps: tuple["PartTemplate", ...] = ()  # smaller parts, for a student who is stuck
    can_be_guessed = False  # whether the check should look for a fixed number that is often right
    follows: frozenset[str] = frozenset()  # earlier parts whose typed values it is marked against

    def __init__(self, fields: Fields, names: Names, needs: frozenset[str] = frozenset()) -> None:
        """`needs` holds the names that the key is worked out from."""
        self.name = names.own
        self.line = fields.line
        self.ask = fields.passage("ask", names.variables, names.parts)
        self.solution = fields.optional_passage("solution", (*names.before, names.own))
        in_solution = self.solution.names if self.solution else frozenset()
        self.builds_on = (needs | in_solution).intersection(names.earlier_parts)
        self.stands_alone = fields.flag("standalone", needs.isdisjoint(names.earlier_parts))
        marks = fields.number("marks")
        self.marks = Fraction(1) if marks is None else marks
        if not 0 < self.marks <= MAX_MARKS:
            fields.fault(
                fields.line_of("marks"), f"`marks` must be above 0 and at most {MAX_MARKS}."
            )

    @abstractmethod
    def draw(self, scope: Scope, run: Run, rng: Random) -> State | Rejection:
        """Work out the key for freshly drawn values."""

    @abstractmethod
    def rederive(self, stored: State, scope: Scope, run: Run) -> State:
        """Work out the key again, keeping whatever chance decided in `stored`."""

    @abstractmethod
    def value(self, state: State) -> Any:
        """What this part's name stands for in later expressions and in the solution."""

    @abstractmethod
    def key_depends_on(self, names: Collection[str]) -> bool:
        """Whether what a student must know to answer changes with the values of `names`."""

    @abstractmethod
    def open(self, state: State, values: Values, *, plain: bool) -> "Part":
        """This part in one variant."""

    def describe(self, diagnosis: str) -> str:
        """A short plain label for a diagnosis, even one that this version no longer has."""
        return diagnosis.replace("-", " ").replace("_", " ").capitalize()


class Part(ABC):
    """A part of one variant: how it is shown, read and marked."""

    options: tuple[Any, ...] = ()
    unit = ""
    plain = False  # whether only a plain decimal may be typed
    guess_chance = 0.0
    boxes: tuple[str, ...] = ("",)  # the endings of its inputs' names; joined, they are its answer

    def __init__(self, template: PartTemplate, state: State, values: Values) -> None:
        self.template = template
        self.state = state
        self.values = values
        self.name = template.name
        self.kind = template.kind
        self.marks = template.marks
        self.exam_type = template.exam_type

    @property
    def ask(self) -> str:
        return self.values.inline(self.template.ask)

    @property
    def shown_texts(self) -> list[str]:
        """The HTML of all that the author wrote and a student reads before answering."""
        return [self.ask]

    @property
    def listed(self) -> dict[str, list[tuple[str, Passage]]]:
        """Each list that is shown under the `ask`, by name, as labels and texts."""
        return {}

    @property
    @abstractmethod
    def instruction(self) -> str:
        """A plain sentence on what form the answer takes."""

    @property
    @abstractmethod
    def right_answer(self) -> str:
        """Something to type that is marked right."""

    @property
    @abstractmethod
    def shown_key(self) -> str:
        """The exact key, as safe HTML."""

    @property
    def accepted(self) -> str:
        """In plain words, what else is marked right; "" if nothing is."""
        return ""

    @property
    def plain_key(self) -> Any:
        """The key as a JSON value."""
        return self.right_answer

    @property
    def in_solution(self) -> Any:
        """What a placeholder with this part's name shows."""
        return self.template.value(self.state)

    @property
    def key_ranges(self) -> tuple[Interval, ...]:
        """The accepted range of each number that the student must give."""
        return ()

    @abstractmethod
    def read(self, typed: str) -> str:
        """MathML of how `typed` is read, "" if that is obvious, or `Unreadable`. Uses no key."""

    @abstractmethod
    def judge(self, typed: str) -> Mark:
        """Mark `typed` against the key, or raise `Unreadable`."""

    @abstractmethod
    def flaw(self, run: Run) -> Rejection | None:
        """Why this draw would make a poor question, if it would."""

    @abstractmethod
    def rehearse(self, run: Run) -> dict[int, str]:
        """Render every mistake or option. By its line: why it does not apply here, or ""."""

    def widened(self, tolerance: Fraction) -> "Part":
        """The same part, accepting anything within `tolerance` of the key as well."""
        raise ValueError(f"A {self.kind} part has no range to widen.")

    def accepting(self, spelling: str) -> "Part":
        """The same part, accepting one more spelling."""
        raise ValueError(f"A {self.kind} part has no spellings to add to.")

    def in_words(self, typed: str) -> str:
        """An answer as Markdown that makes sense without the page, so with no bare letters."""
        return typed

    def ways_to_describe(self, value: str) -> Iterator[str]:
        """Safe HTML for a wrong `Mark.value`. Answers that share a description are alike."""
        yield f"Answered {escape(value)}"

    def own_value(self, typed: str) -> Any:
        """The student's value, for later parts to follow through from; None if it is unfit."""
        return None

    def follow(self, typed: str, own: Scope, run: Run) -> State | None:
        """The key that follows from the student's `own` earlier values, if `typed` matches it."""
        return None
