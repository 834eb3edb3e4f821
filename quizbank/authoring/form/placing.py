"""Puts each fault beside its field, in the form's words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from quizbank import engine
from quizbank.authoring.form.naming import is_made_up
from quizbank.authoring.form.outline import Field, Outline
from quizbank.authoring.form.words import WORDS

_KEY = re.compile(r"`([a-z_]+)(?:: [\w.]+)?`")
_REWORDED = {
    r"^`?\w[\w ']*`? is (?:empty|missing from [\w ]+)\.$": "Fill this in.",
    r"^No option is right\..*": "Mark an option as right.",
    r"^State the precision.*": "Say how precise the answer must be.",
    r"Add a `require` condition": "Add a condition",
    r"`decimals: 0` asks": "No decimal places asks",
    r"^The options on lines \d+ and \d+ are both right\.[^.]*\.": (
        "Two options are right. Leave only one, or choose “Several right options”."
    ),
    r"the one on line \d+": "another",
}


@dataclass(frozen=True)
class PlacedFault:
    fault: engine.Fault
    field: str  # its id
    title: str
    message: str


def placed(source: str, faults: Iterable[engine.Fault]) -> list[PlacedFault]:
    try:
        outline = Outline(source)
    except engine.TemplateError:
        return [PlacedFault(fault, "", f"Line {fault.line}", fault.message) for fault in faults]
    names = {each.name for each in outline.fields.values() if each.is_entry}
    names |= {each.value for each in outline.fields.values() if each.key.shape == "name"}
    found = []
    for fault in faults:
        field = _field_of(outline, fault)
        if not is_made_up(field):
            found.append(PlacedFault(fault, field.id, field.title, _reworded(fault.message, names)))
    return found


def _field_of(outline: Outline, fault: engine.Fault) -> Field:
    text, field = outline.source.text, outline.root

    def lines(each: Field) -> range:
        assert each.node
        return range(each.line, text.count("\n", 0, each.node.end) + 2)

    def is_named(each: Field) -> bool:
        return bool(each.path) and f"`{each.path[-1]}`" in fault.message

    if fault.line == 1 and not fault.of_layout and not is_named(outline.fields["f-id"]):
        return field.child(fault.key) or field  # of the question as a whole
    while inside := [each for each in field.children if each.node and fault.line in lines(each)]:
        # A fault of a whole entry is given on its first line, which is also its first key's.
        if (
            field.widget == "group"
            and field.node
            and fault.line == field.node.line
            and field.parent
        ):
            inside = [each for each in field.children if each.node and is_named(each)]
            if not inside:
                break
        field = next(filter(is_named, inside), inside[0])
    return field if fault.of_layout else field.child(fault.key) or field


def _reworded(message: str, names: set[str | None]) -> str:
    for pattern, words in _REWORDED.items():
        message = re.sub(pattern, words, message)

    def label(found: re.Match[str]) -> str:
        words = None if found[1] in names else WORDS.get(found[1])
        return f"“{words.label}”" if words else found[0]

    return _KEY.sub(label, message)
