"""A part answered with a word or a short phrase."""

import re
import unicodedata
from collections.abc import Collection
from html import escape

from grading import Unreadable
from grading.limits import MAX_LENGTH
from quizbank.engine.compiled import Calculation, Passage, Scope
from quizbank.engine.expressions import Run
from quizbank.engine.faults import DrawError
from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import State
from quizbank.engine.kinds.keyed import KeyedPart, KeyedTemplate
from quizbank.engine.values import Values

MAX_SPELLINGS = 40

_DASH = re.compile("[\u2010-\u2015\u2212]")
_IGNORED = re.compile("[\u0300-\u036f\u00ad\u200b\ufeff'\"`‘’“”]")
_HYPHEN = re.compile(r"(?<=\w)-|-(?![\d.])")  # the sign in -1 is none


def tidy(text: str) -> str:
    """Small letters and single spaces, with no accents, hyphens, quotes or closing full stop."""
    text = _IGNORED.sub("", unicodedata.normalize("NFKD", text.replace("´", "")).casefold())
    words = _HYPHEN.sub(" ", _DASH.sub("-", text)).split()
    return unicodedata.normalize("NFC", " ".join(words).rstrip(". "))


def letters(text: str) -> str:
    """Two spellings are the same if these are."""
    return tidy(text).replace(" ", "")


class _Spellings:
    """Texts that count as one answer. Only one with a placeholder is more than plain letters."""

    samples = False

    def __init__(self, texts: list[str | Passage]) -> None:
        self._texts = texts
        self.names = frozenset(
            name for text in texts if isinstance(text, Passage) for name in text.names
        )

    def evaluate(self, scope: Scope, run: Run) -> list[str]:
        return [text if isinstance(text, str) else text.markdown(scope) for text in self._texts]


class TextTemplate(KeyedTemplate):
    kind = "text"
    label = "Word or phrase"
    summary = "A typed name or term, in any spelling that you accept."
    answer_key = "accept"
    takes_spellings = True

    def read_value(
        self, fields: Fields, key: str, names: Collection[str], later: Collection[str]
    ) -> Calculation:
        texts: list[str | Passage] = []
        for node in fields.one_or_more(key, most=MAX_SPELLINGS):
            text = fields.as_string(node, f"An entry of `{key}`")
            texts.append(fields.as_passage(node, f"`{key}`", names) if "{{" in text else text)
        return Calculation(key, fields.line_of(key), _Spellings(texts))

    def compute(self, calculation: Calculation, scope: Scope, run: Run) -> list[str]:
        spellings: list[str] = calculation.value(scope, run)
        for spelling in spellings:
            if not letters(spelling) or len(spelling) > MAX_LENGTH:
                raise DrawError(
                    f"Nobody could type `{spelling[:40]}`. Give a word or a short phrase.",
                    calculation.line,
                )
        return spellings

    def value(self, state: State) -> str:
        return state["key"][0]

    def open(self, state: State, values: Values, *, plain: bool) -> "TextPart":
        return TextPart(self, state, values)


class TextPart(KeyedPart):
    template: TextTemplate
    steps_to_compare = 60

    @property
    def instruction(self) -> str:
        return "Type a word or a short phrase."

    @property
    def spellings(self) -> list[str]:
        return self.state["key"]

    @property
    def right_answer(self) -> str:
        return self.spellings[0]

    @property
    def shown_key(self) -> str:
        return escape(self.right_answer)

    @property
    def accepted(self) -> str:
        return "; ".join(self.spellings) if len(self.spellings) > 1 else ""

    def accepting(self, spelling: str) -> "TextPart":
        if self.accepts(spelling):
            return self
        return TextPart(self.template, {"key": [*self.spellings, spelling]}, self.values)

    def read(self, typed: str) -> str:
        self.parse(typed)
        return ""

    def parse(self, typed: str) -> str:
        if len(typed) > MAX_LENGTH:
            raise Unreadable(f"That is too long: the limit is {MAX_LENGTH} characters.")
        if not letters(typed):
            raise Unreadable(self.instruction)
        return typed

    def canonical(self, reading: str) -> str:
        return tidy(reading)

    def accepts(self, reading: str) -> bool:
        return self.matches(reading, self.spellings)

    def matches(self, reading: str, computed: list[str]) -> bool:
        return letters(reading) in map(letters, computed)

    def would_accept(self, computed: list[str]) -> bool:
        return any(map(self.accepts, computed))
