"""Moodle XML: a category for each question, holding its variants."""

import base64
import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from html import escape
from xml.etree.ElementTree import Element

from quizbank.lms_files.cloze import FILES, Alternative, without_gaps, write_gap
from quizbank.lms_files.outgoing.items import (
    Ask,
    ExportedItem,
    Pair,
    brief,
    digits,
    item_of,
)
from quizbank.lms_files.outgoing.markup import Markup
from quizbank.lms_files.outgoing.selection import Selection, VariantGroup
from quizbank.lms_files.outgoing.xml import add, serialise
from quizbank.quizzes.models import Scheme

_FIGURE = re.compile(rf'src="{FILES}/([\w.-]+)"')


def write_moodle(
    selection: Selection, groups: Sequence[VariantGroup], caveats: Sequence[str]
) -> bytes:
    file = _File(negative=selection.scheme == Scheme.NEGATIVE)
    file.category(selection.title)
    about = file.question("description", "About this export")
    lines = "".join(f"<li>{escape(caveat)}</li>" for caveat in caveats)
    file.html(about, "questiontext", f"<p>For instructors, from Quizbank.</p><ul>{lines}</ul>")
    uses: Counter[str] = Counter()
    for group in groups:
        items = (item_of(variant, file.markup) for variant in group.variants)
        if marked := [item for item in items if item.marked]:
            # Moodle would merge two categories of one name.
            uses[group.name] += 1
            name = f"{group.name} {uses[group.name]}" if uses[group.name] > 1 else group.name
            file.category(selection.title, name)
            for number, item in enumerate(marked, start=1):
                file.variant(f"{name} (variant {number})", item, group.marks)
    return serialise(file.root)


class _File:
    def __init__(self, *, negative: bool) -> None:
        self.root = Element("quiz")
        self.markup = Markup(FILES)
        self.negative = negative

    def category(self, *names: str) -> None:
        # In a path, a doubled slash stands for a slash, so a name cannot start or end with one.
        path = "/".join(name.strip("/ ").replace("/", "//") or "Quizbank" for name in names)
        question = add(self.root, "question", type="category")
        add(question, "category/text", f"$course$/top/{_plain(path)}")

    def question(self, kind: str, name: str) -> Element:
        question = add(self.root, "question", type=kind)
        add(question, "name/text", _plain(name))
        return question

    def html(self, parent: Element, tag: str, html: str, **attributes: str) -> Element:
        element = add(parent, tag, None, format="html", **attributes)
        add(element, "text", html)
        for name in dict.fromkeys(_FIGURE.findall(html)):
            if name in self.markup.figures:
                data = base64.b64encode(self.markup.figures[name]).decode()
                add(element, "file", data, name=name, path="/", encoding="base64")
        return element

    def variant(self, name: str, item: ExportedItem, marks: Fraction | None) -> None:
        ask = item.asks[0]
        if len(item.asks) > 1 or ask.entry_count > 1:
            question = self.question("cloze", name)
            self.html(question, "questiontext", self._with_gaps(item, marks))
        else:
            kind, add_answers = self._kind_of(ask)
            question = self.question(kind, name)
            self.html(question, "questiontext", item.text + ask.prompt())
            add(question, "defaultgrade", brief(marks or ask.marks))
            add_answers(question, ask)
        self.html(question, "generalfeedback", item.solution)
        for hint in item.hints:
            self.html(question, "hint", hint)

    def _kind_of(self, ask: Ask) -> tuple[str, Callable[[Element, Ask], None]]:
        if ask.spellings:
            return "shortanswer", self._spellings
        if ask.pairs:
            return "matching", self._pairs
        return ("multichoice", self._choices) if ask.choices else ("numerical", self._number)

    def _spellings(self, question: Element, ask: Ask) -> None:
        add(question, "usecase", "0")
        for each in ask.spellings:
            answer = add(question, "answer", fraction="100" if each.correct else "0")
            add(answer, "text", _without_wildcards(each.text))
            self.html(answer, "feedback", each.feedback)

    def _pairs(self, question: Element, ask: Ask) -> None:
        add(question, "shuffleanswers", "true")
        matched = {pair.right for pair in ask.pairs}
        for pair in (*ask.pairs, *(Pair("", each) for each in ask.rights if each not in matched)):
            add(self.html(question, "subquestion", escape(pair.left)), "answer/text", pair.right)

    def _number(self, question: Element, ask: Ask) -> None:
        # The first answer that matches is the one that counts, so the key leads.
        answers = [("100", key, tolerance, "") for key, tolerance in ask.tolerances.items()]
        answers += [("0", each.value, each.tolerance, each.feedback) for each in ask.mistakes]
        for percent, value, tolerance, feedback in answers:
            answer = add(question, "answer", fraction=percent)
            add(answer, "text", digits(value))
            add(answer, "tolerance", digits(tolerance))
            self.html(answer, "feedback", feedback)

    def _choices(self, question: Element, ask: Ask) -> None:
        add(question, "single", "false" if ask.several else "true")
        add(question, "shuffleanswers", "false")
        add(question, "answernumbering", "ABCD")
        right = Fraction(100, sum(choice.correct for choice in ask.choices))
        # One wrong tick among several wipes out the rest: the nearest to all or nothing.
        wrong = Fraction(-100) if ask.several else Fraction(-100 if self.negative else 0, 3)
        for choice in ask.choices:
            percent = brief(right if choice.correct else wrong)
            answer = self.html(question, "answer", choice.text, fraction=percent)
            self.html(answer, "feedback", choice.feedback)

    def _with_gaps(self, item: ExportedItem, marks: Fraction | None) -> str:
        scale = marks / sum(ask.marks for ask in item.marked) if marks else Fraction(1)
        weights = iter(_whole([scale * ask.marks / ask.gap_count for ask in item.marked]))
        return without_gaps(item.text) + "".join(
            f"{without_gaps(ask.prompt())}<p>{_gaps(ask, next(weights))}</p>"
            if ask.is_marked
            else without_gaps(ask.as_step())
            for ask in item.asks
        )


def _plain(name: str) -> str:
    """Moodle deletes whatever looks like a tag in a name."""
    return name.replace("<", "‹").replace(">", "›")


def _without_wildcards(spelling: str) -> str:
    return spelling.replace("*", r"\*")


def _whole(shares: list[Fraction]) -> list[int]:
    """A gap's weight must be whole. These keep the shares' proportions."""
    multiple = math.lcm(*(share.denominator for share in shares))
    weights = [int(share * multiple) for share in shares]
    common = math.gcd(*weights) if multiple > 1 else 1
    return [weight // common for weight in weights]


def _gaps(ask: Ask, weight: int) -> str:
    right, wrong = Fraction(100), Fraction(-100 if ask.several else 0)
    if ask.spellings:
        words = (
            Alternative(right if s.correct else wrong, _without_wildcards(s.text), s.feedback)
            for s in ask.spellings
        )
        return write_gap(weight, "SHORTANSWER", words)
    if ask.pairs:
        return "<br />".join(_pair_gap(pair, ask.rights, weight) for pair in ask.pairs)
    if ask.choices:
        options = (
            Alternative(right if choice.correct else wrong, choice.lettered, choice.feedback)
            for choice in ask.choices
        )
        # A drop-down list could not show maths.
        return write_gap(weight, "MULTIRESPONSE" if ask.several else "MULTICHOICE_V", options)
    mistakes = [
        Alternative(wrong, f"{digits(each.value)}:{digits(each.tolerance)}", each.feedback)
        for each in ask.mistakes
    ]

    def box(key: Fraction) -> str:
        answer = Alternative(right, f"{digits(key)}:{digits(ask.tolerances[key])}")
        return write_gap(weight, "NUMERICAL", [answer, *mistakes])

    return ";<br />".join(", ".join(map(box, row)) for row in ask.keys)


def _pair_gap(pair: Pair, rights: Sequence[str], weight: int) -> str:
    options = (Alternative(Fraction(100 * (each == pair.right)), escape(each)) for each in rights)
    return f"{without_gaps(escape(pair.left))}: {write_gap(weight, 'MULTICHOICE', options)}"
