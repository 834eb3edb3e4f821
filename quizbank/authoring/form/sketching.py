"""Previews a question that still has blanks, so that the preview is live from the first word."""

from dataclasses import dataclass

from quizbank import engine
from quizbank.authoring.form.naming import is_made_up
from quizbank.authoring.form.outline import Field, Outline
from quizbank.engine.document import Entries, Items, Node, Scalar
from quizbank.engine.template import compile_tree


@dataclass(frozen=True)
class Blank:
    field: str  # its id
    title: str


@dataclass(frozen=True)
class Sketch:
    blanks: tuple[Blank, ...]
    template: engine.Template | None  # with a stand-in in each blank
    faults: tuple[engine.Fault, ...]  # in what has been filled in


def sketch(source: str) -> Sketch | None:
    """None if the source has no blanks."""
    try:
        outline = Outline(source)
    except engine.TemplateError:
        return None
    blanks, filled = [], 0
    for field in outline.fields.values():
        if field.is_blank and isinstance(field.node, Scalar):
            filled += 1
            _fill(field, _stand_in(field, field.node.line, filled))
            blanks += [] if is_made_up(field) else [Blank(field.id, field.title)]
        elif field.widget == "list" and (tick := _first_tick_if_none(field)):
            _fill(tick, Scalar(tick.lineage()[-2].line, "true"))
            blanks.append(Blank(tick.id, "Which option is right"))
    if not blanks:
        return None
    try:
        template = compile_tree(outline.source.root, source, [])
    except engine.TemplateError as error:
        return Sketch(tuple(blanks), None, error.faults)
    return Sketch(tuple(blanks), template, template.slips)


def _first_tick_if_none(options: Field) -> Field | None:
    ticks = [tick for option in options.children if (tick := option.child("correct"))]
    return ticks[0] if ticks and not any(tick.value for tick in ticks) else None


def _fill(field: Field, node: Node) -> None:
    holder = field.lineage()[-2].node
    if isinstance(holder, Entries):
        holder.values[str(field.path[-1])] = node
    elif isinstance(holder, Items):
        holder.items[int(field.path[-1])] = node


def _stand_in(blank: Field, line: int, number: int) -> Node:
    """No two are alike, since options that look the same would be drawn again for ever."""
    if blank.widget == "commas":
        words = ["0", "1"] if blank.key.shape == "interval" else [f"blank{number}"]
        return Items(line, [Scalar(line, word) for word in words])
    if blank.key.shape == "passage" or blank.key.name == "title":
        return Scalar(line, f"{blank.title.rpartition(', ')[2].capitalize()}…")
    if blank.words.example.startswith("["):
        return Scalar(line, f"[{number}, 100]")
    if blank.widget == "expression":
        return Scalar(line, "true" if blank.key.name == "require" else str(10 * number))
    return Scalar(line, "2" if blank.key.rivals else f"blank{number}")
