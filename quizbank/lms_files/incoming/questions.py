"""One Moodle question as the source of a template."""

from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import Element

import yaml
from django.utils.text import slugify

from quizbank.engine.kinds.base import MAX_MARKS
from quizbank.engine.kinds.numeric import MAX_UNIT_LENGTH
from quizbank.engine.template import MAX_HINTS, MAX_TAGS
from quizbank.lms_files.incoming.dataset import Dataset, read_dataset, read_decimal
from quizbank.lms_files.incoming.findings import Losses, Unsuitable
from quizbank.lms_files.incoming.formulas import translate
from quizbank.lms_files.incoming.gaps import read_cloze
from quizbank.lms_files.incoming.parts import (
    ANYTHING,
    MoodleAnswer,
    Written,
    number_part,
    option_part,
)
from quizbank.lms_files.incoming.plain_text import visible
from quizbank.lms_files.incoming.stock_feedback import has_own_feedback
from quizbank.lms_files.incoming.wording import Wording, refuse_long_texts
from quizbank.lms_files.incoming.words import match_part, text_part
from quizbank.lms_files.outgoing.items import brief, digits

MOST_ANSWERS = 100

_CALCULATED = ("calculated", "calculatedsimple")
_CLOZE = ("cloze", "multianswer")
_TYPES = ("numerical", "multichoice", "truefalse", "shortanswer", "matching", *_CALCULATED, *_CLOZE)
_ASKS = {"truefalse": "Is this true or false?", "matching": "Match each item."}
_NUMBERED = ("123", "iii", "IIII")
_NOMINAL, _GEOMETRIC = "2", "3"


def write_source(
    question: Element, heading: dict[str, str], losses: Losses
) -> tuple[str, dict[str, bytes]]:
    """The source, and the pictures that it names. `heading` holds its id, title and topic."""
    kind = question.get("type", "")
    if kind == "description":
        raise Unsuitable("It is a description, with nothing to answer.")
    if kind not in _TYPES:
        raise Unsuitable(f"Questions of the type “{kind[:40]}” are not imported.")
    refuse_long_texts(question)
    dataset = read_dataset(question) if kind in _CALCULATED else Dataset()
    wording = Wording(question, dataset, losses)
    paragraphs, parts = read_cloze(wording) if kind in _CLOZE else _read_single(question, wording)
    if not paragraphs:
        raise Unsuitable("It has no text.")
    # Files from before Moodle 2 hold one picture beside the text.
    old_picture, encoded = (question.findtext(tag, "").strip() for tag in ("image", "image_base64"))
    if encoded and (name := wording.pictures.keep(old_picture, encoded)):
        paragraphs.append(wording.shown(name, ""))
    elif old_picture:
        losses.note("The picture above the question was left out.")
    hints = list(filter(None, map(wording.of, question.findall("hint"))))
    tags = [slug_of(tag.text or "") for tag in question.findall("tags/tag/text")]
    if len(hints) > MAX_HINTS or len(tags) > MAX_TAGS or not all(tags):
        losses.note("Some hints or tags were left out: too many, or not in Latin letters.")
    names = ["answer"] if len(parts) == 1 else [f"part{n + 1}" for n in range(len(parts))]
    template = {
        **heading,
        "tags": tags[:MAX_TAGS],
        "variables": dataset.variables(),
        "question": wording.restore("\n\n".join(paragraphs)),
        "parts": [{"name": name, **part} for name, part in zip(names, parts, strict=True)],
        "hints": hints[:MAX_HINTS],
        "solution": wording.of(question.find("generalfeedback")),
    }
    _note_extras(question, wording)
    source = yaml.dump(
        _without_blanks(template), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10**6
    )
    return source, wording.pictures.kept


def slug_of(name: str) -> str:
    return slugify(name.replace("_", " "))[:70].strip("-")


def _read_single(question: Element, wording: Wording) -> tuple[list[str], list[Written]]:
    kind, losses = question.get("type", ""), wording.losses
    elements = question.findall("answer")
    if len(elements) > MOST_ANSWERS:
        raise Unsuitable(f"It has more than {MOST_ANSWERS} answers.")
    if kind == "multichoice":
        options = [_answer(each, wording.of(each), wording) for each in elements]
        several = not _is_on(question, "single", unless_said=True)
        shuffle = _is_on(question, "shuffleanswers")
        part = option_part(options, losses, several=several, shuffle=shuffle)
        if not shuffle and question.findtext("answernumbering", "").strip() in _NUMBERED:
            losses.note("Its numbered options are now lettered. Check what refers to them.")
    elif kind == "shortanswer":
        words = [_answer(each, each.findtext("text", ""), wording) for each in elements]
        part = text_part(words, losses, minds_case=_is_on(question, "usecase"))
    elif kind == "matching":
        part = match_part(question, wording)
    elif kind == "truefalse":
        options = [_answer(each, _truth(each, at), wording) for at, each in enumerate(elements)]
        part = option_part(options, losses, several=False, shuffle=False)
    else:
        numbers = [_number(each, wording, calculated=kind in _CALCULATED) for each in elements]
        part = {"unit": _unit(question, losses), **number_part(numbers, wording.dataset, losses)}

    paragraphs = wording.paragraphs(wording.source_of(wording.text), wording.form)
    ask = _ASKS.get(kind, "What is the answer?")
    if len(paragraphs) > 1 and paragraphs[-1].endswith("?") and paragraphs[-1][0].isalpha():
        ask = wording.restore(paragraphs.pop())
    marks = read_decimal(question.findtext("defaultgrade", "").strip() or "1")
    if not Fraction(1, 1000) <= marks <= MAX_MARKS:
        losses.note(f"It was worth {brief(marks)} marks, and is now worth 1.")
        marks = Fraction(1)
    return paragraphs, [{"ask": ask, "marks": brief(marks), **part}]


def _is_on(question: Element, setting: str, *, unless_said: bool = False) -> bool:
    said = question.findtext(setting)
    return unless_said if said is None else said.strip().lower() not in ("false", "0", "")


def _truth(answer: Element, place: int) -> str:
    """Old files name the two answers in their own language, with true first."""
    word = answer.findtext("text", "").strip().capitalize()
    return word if word in ("True", "False") else "False" if place else "True"


def _answer(element: Element, text: str, wording: Wording, **margin: Any) -> MoodleAnswer:
    percent = read_decimal(element.get("fraction", "0"))
    if old_style := element.findtext("fraction"):
        percent = 100 * read_decimal(old_style)
    return MoodleAnswer(text, percent, wording.of(element.find("feedback")), **margin)


def _number(element: Element, wording: Wording, *, calculated: bool) -> MoodleAnswer:
    text = element.findtext("text", "").strip()
    if text != ANYTHING and calculated:
        text = translate(text, wording.dataset, wording.losses)
    elif text != ANYTHING:
        text = digits(read_decimal(text))
    tolerance = abs(read_decimal(element.findtext("tolerance", "").strip() or "0"))
    kind = element.findtext("tolerancetype", "1").strip() if calculated else _NOMINAL
    if kind == _GEOMETRIC:
        wording.losses.note("The geometric tolerance was read as the relative one within it.")
        tolerance = Fraction(f"{float(tolerance / (1 + tolerance)):.6g}")
    return _answer(element, text, wording, tolerance=tolerance, relative=kind != _NOMINAL)


def _unit(question: Element, losses: Losses) -> str:
    kept = ""
    for unit in question.findall("units/unit"):
        name = visible(unit.findtext("unit_name", "")).strip()
        is_base = read_decimal(unit.findtext("multiplier", "1")) == 1
        if is_base and not kept and len(name) <= MAX_UNIT_LENGTH:
            kept = name
        else:
            losses.note(f"Answers in the unit “{name[:40]}” are no longer accepted.")
    if kept and question.findtext("unitgradingtype", "0").strip() != "0":
        losses.note("The unit was marked in Moodle. Here it is shown beside the box.")
    return kept


def _note_extras(question: Element, wording: Wording) -> None:
    losses = wording.losses
    if names := wording.pictures.unused():
        losses.note(f"Attached files were left out: {', '.join(names[:10])}.")
    if has_own_feedback(question):
        losses.note("Feedback for any right, partly right or wrong response was left out.")


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(item) for key, item in value.items() if item}
    return [_without_blanks(item) for item in value if item] if isinstance(value, list) else value


class _Dumper(yaml.SafeDumper):
    """Writes as authors do: all values are text, long ones in blocks, and lists are indented."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, style="|" if "\n" in text or "\\" in text else None
    ),
)
