"""A variant in the terms that both targets share: HTML, numbers with a margin, and options."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Context
from fractions import Fraction
from html import escape, unescape

from quizbank import engine
from quizbank.engine.compiled import Passage
from quizbank.engine.expressions import Run
from quizbank.engine.kinds.match import MatchPart, MatchTemplate
from quizbank.engine.kinds.number import NumberPart
from quizbank.engine.kinds.numeric import NumericPart
from quizbank.engine.kinds.options import OptionsPart
from quizbank.engine.kinds.text import TextPart, TextTemplate
from quizbank.engine.kinds.vector import Rows, VectorPart, VectorTemplate
from quizbank.lms_files.cloze import ANSWER_FORM
from quizbank.lms_files.outgoing.markup import Markup
from quizbank.lms_files.printing import part_label

_MORE_THAN_WORDS = re.compile(r"<|\\\(|\$\$")
_EXACT = Context(prec=60)


@dataclass(frozen=True)
class Mistake:
    value: Fraction
    tolerance: Fraction
    feedback: str


@dataclass(frozen=True)
class Choice:
    letter: str
    text: str
    correct: bool
    feedback: str

    @property
    def lettered(self) -> str:
        """Solutions name options by letter, so a list with no letters of its own needs these."""
        return f"{answer_form(f'({self.letter})')} {self.text}"


@dataclass(frozen=True)
class Spelling:
    text: str  # plain
    correct: bool
    feedback: str = ""


@dataclass(frozen=True)
class Pair:
    """In plain text, which is all that a drop-down list shows."""

    left: str
    right: str


@dataclass(frozen=True)
class Ask:
    """A part. It has `keys`, `choices`, `spellings` or `pairs`, unless no target can mark it."""

    label: str
    text: str
    marks: Fraction
    stands_alone: bool
    instruction: str = ""
    keys: Rows = ()
    tolerances: Mapping[Fraction, Fraction] = field(default_factory=dict)  # by key
    mistakes: tuple[Mistake, ...] = ()
    choices: tuple[Choice, ...] = ()
    several: bool = False
    spellings: tuple[Spelling, ...] = ()
    pairs: tuple[Pair, ...] = ()
    rights: tuple[str, ...] = ()  # all that a pair's `right` may be
    legend: str = ""  # the sides in full, where a list can name them only by their labels

    @property
    def is_marked(self) -> bool:
        return bool(self.keys or self.choices or self.spellings or self.pairs)

    @property
    def entry_count(self) -> int:
        return sum(map(len, self.keys)) or 1

    @property
    def gap_count(self) -> int:
        return len(self.pairs) or self.entry_count

    def prompt(self, instruction: str = "") -> str:
        words = answer_form(self.label), self.text, answer_form(instruction or self.instruction)
        return f"<p>{' '.join(filter(None, words))}</p>{self.legend}"

    def as_step(self) -> str:
        """This part as working towards a later one."""
        options = "".join(f"<p>{choice.lettered}</p>" for choice in self.choices)
        if not self.legend:
            sides = [*(pair.left for pair in self.pairs), *self.rights]
            options += "".join(f"<p>{escape(side)}</p>" for side in sides)
        return self.prompt("Work this out on paper: it is not marked here.") + options


@dataclass(frozen=True)
class ExportedItem:
    text: str
    asks: tuple[Ask, ...]
    hints: tuple[str, ...]
    solution: str

    @property
    def marked(self) -> list[Ask]:
        return [ask for ask in self.asks if ask.is_marked]


def can_be_marked(part: engine.PartTemplate) -> bool:
    """Neither target compares formulas, or vectors up to scale."""
    if isinstance(part, VectorTemplate):
        return not part.up_to_scale
    return bool(part.exam_type) or isinstance(part, TextTemplate | MatchTemplate)


def digits(number: Fraction) -> str:
    """Every digit, and no exponent."""
    return f"{_EXACT.divide(number.numerator, number.denominator):f}"


def brief(number: Fraction) -> str:
    """Marks and percentages, to the five places of Moodle's list of grades."""
    return f"{float(number):.5f}".rstrip("0").rstrip(".")


def answer_form(words: str) -> str:
    return f'<span class="{ANSWER_FORM}">{escape(words)}</span>' if words else ""


def item_of(variant: engine.Variant, markup: Markup) -> ExportedItem:
    template, scope = variant.template, variant.scope
    steps = [(step, variant.scope_for(step)) for step in variant.solution_steps]
    return ExportedItem(
        text=markup.convert(variant.question(), template.question, scope),
        asks=tuple(
            _ask(part, part_label(place, len(variant.parts)), markup)
            for place, part in enumerate(variant.parts)
        ),
        hints=tuple(markup.convert(hint.html(scope), hint, scope) for hint in template.hints),
        solution="".join(markup.convert(step.html(keys), step, keys) for step, keys in steps),
    )


def _ask(part: engine.Part, label: str, markup: Markup) -> Ask:
    def convert(html: str, passage: Passage | None) -> str:
        return markup.convert(html, passage, part.values.scope) if passage else ""

    ask = Ask(label, convert(part.ask, part.template.ask), part.marks, part.template.stands_alone)
    if isinstance(part, OptionsPart):
        choices = tuple(
            Choice(
                option.letter,
                convert(option.text, option.entry.text),
                option.correct,
                convert(option.feedback, option.entry.feedback),
            )
            for option in part.options
        )
        several = part.template.several
        return replace(ask, instruction=part.instruction, choices=choices, several=several)
    if isinstance(part, TextPart):
        wrong = [
            Spelling(text, False, convert(part.values.feedback(each.feedback), each.feedback))
            for each, texts in part.applicable_mistakes(Run())
            for text in texts
        ]
        return replace(ask, spellings=(*(Spelling(text, True) for text in part.spellings), *wrong))
    if isinstance(part, MatchPart):
        return _with_pairs(ask, part, convert)
    if not (isinstance(part, NumericPart) and can_be_marked(part.template)):
        return ask
    if part.unit:  # in the text, which an import keeps, and not among the words on the form
        unit = "percent" if part.unit == "%" else escape(part.unit)
        ask = replace(ask, text=f"{ask.text} Leave out the unit ({unit}).")
    ask = replace(ask, tolerances={key: part.tolerance_of(key) for key in part.key_numbers})
    if isinstance(part, VectorPart):
        return replace(ask, instruction=f"Give each entry {part.wording}.", keys=part.rows)
    if isinstance(part, NumberPart):
        passages = {mistake.name: mistake.feedback for mistake in part.template.mistakes}
        mistakes = tuple(
            Mistake(
                Fraction(round(each.value)) if part.template.whole else each.value,
                part.template.tolerance_of(each.value),
                convert(each.feedback, passages[each.name]),
            )
            for each in part.mistakes
        )
        return replace(ask, instruction=part.instruction, keys=((part.key,),), mistakes=mistakes)
    return ask


def _with_pairs(ask: Ask, part: MatchPart, convert: Callable[[str, Passage], str]) -> Ask:
    html = {side.label: convert(side.text, side.passage) for side in part.lefts + part.rights}
    if any(map(_MORE_THAN_WORDS.search, html.values())):
        legend = "".join(f"<p>({label}) {text}</p>" for label, text in html.items())
        ask, html = replace(ask, legend=legend), {label: f"({label})" for label in html}
    plain = {label: unescape(text) for label, text in html.items()}
    pairs = tuple(Pair(plain[left.label], plain[right.label]) for left, right in part.key.items())
    return replace(ask, pairs=pairs, rights=tuple(plain[right.label] for right in part.rights))
