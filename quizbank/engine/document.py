"""Reads a template's YAML into a tree of strings that remember their lines.

The tree is built from the parser's events. libyaml's parser keeps its own stack, but PyYAML's C
composer recurses, so deep nesting would crash it before any limit of ours was tested.
"""

import re
from dataclasses import dataclass, field

import yaml

from quizbank.decoding import text_of
from quizbank.engine.faults import Fault, TemplateError

MAX_CHARACTERS = 100_000
MAX_NESTING = 12
MAX_VALUES = 5_000

# In double quotes YAML reads \b in \beta as a backspace. A real line break or code point is fine.
_LATEX_READ_AS_ESCAPE = re.compile(
    r"(?<!\\)(?:\\\\)*(\\(?:n(?:u|abla|eq?|eg|ot|otin|i|mid|leq|geq)(?![a-zA-Z])"
    r"|[abefrtvLNP][a-zA-Z]*))"
)
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# What copying from a web page or a chat leaves behind. No sound template has either.
_PASTING_MARKS = {
    re.compile(r"^(?:\w+:)?\xa0", re.MULTILINE): (
        "This line has a no-break space, as text copied from a web page does. Type an ordinary one."
    ),
    re.compile(r"^```", re.MULTILINE): "Remove the lines of backticks around the question.",
}
_LINE_OF_PROSE = re.compile(
    r"^([ -]*(?:title|topic|question|ask|text|left|right|feedback|label|solution): +)"
    r"""([^\s'"\[{|>].*)""",
    re.MULTILINE,
)
_COLON = "\ue001"  # stands in for one that YAML must not see; no text may hold it
_HASH_IN_TEXT = re.compile(r" +#[^\s#]")
_QUOTE_IT = "Put the text in single quotes, or write `|` and start it on the next line."
_TOO_DEEP = f"A question may not be nested more than {MAX_NESTING} levels deep."
_ADVICE = {
    "escape": "In double quotes a backslash starts an escape. Use single quotes around LaTeX.",
    "hexdecimal": "In double quotes a backslash starts an escape. Use single quotes around LaTeX.",
    "mapping values": f"Check the indentation. Does the text hold `: `? {_QUOTE_IT}",
    "cannot start any token": f"Indent with spaces, not tabs. Is it text? {_QUOTE_IT}",
    "nesting depth": _TOO_DEEP,
    "flow mapping": f"A `{{` is not closed, or a text starts with one. {_QUOTE_IT}",
    "flow": "A `[` is not closed.",
    "tab character": "Indent with spaces, not tabs.",
    "expected ':'": "A key needs a colon and a space after it, and text must be indented.",
    "quoted scalar": "A quotation mark is never closed.",
}
_BRACKETS_IN_A_LIST = (
    "An entry of a list that has brackets of its own needs quotes, as in `['x[0]', y]`."
)
_GENERAL_ADVICE = (
    f"Check the indentation. Does a value start with a bracket, a brace or a quote? {_QUOTE_IT}"
)


@dataclass(kw_only=True)
class Written:
    """Where a node stands in the source, for an editor that changes nothing else."""

    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)
    flow: bool = field(default=False, compare=False)  # a collection in brackets or braces


@dataclass
class Scalar(Written):
    line: int
    text: str
    cut_short: bool = False  # ` #1` followed it, which YAML drops as a comment
    is_block: bool = field(default=False, compare=False)


@dataclass
class Items(Written):
    line: int
    items: list["Node"] = field(default_factory=list)
    inline_source: str = ""  # the text as written, for a list in [brackets]


@dataclass
class Entries(Written):
    line: int
    values: dict[str, "Node"] = field(default_factory=dict)
    key_lines: dict[str, int] = field(default_factory=dict)
    key_spans: dict[str, tuple[int, int]] = field(default_factory=dict)


Node = Scalar | Items | Entries


def decode(data: bytes) -> str:
    """The text of a template file, whichever common encoding it was saved in."""
    if len(data) > 4 * MAX_CHARACTERS:
        raise TemplateError([_too_long()])
    if (text := text_of(data)) is None:
        raise TemplateError([Fault(1, "This is not a text file. Save it as UTF-8.")])
    return normalised(text)


def parse(source: str, faults: list[Fault]) -> Node:
    """The tree of `source`. Adds to `faults` where it can go on, and raises where it cannot."""
    source = normalised(source)
    if len(source) > MAX_CHARACTERS:
        raise TemplateError([_too_long()])
    if found := UNPRINTABLE.search(source):
        raise TemplateError([Fault(_line_of(found), _unprintable(found[0]))])
    for mark, advice in _PASTING_MARKS.items():
        if found := mark.search(source):
            raise TemplateError([Fault(_line_of(found), advice)])
    try:
        return _tree(source, faults)
    except yaml.MarkedYAMLError as error:
        raise TemplateError([*faults, _syntax_fault(error, source)]) from None


def _tree(source: str, faults: list[Fault]) -> Node:
    try:
        return _TreeBuilder(source, faults).document()
    except yaml.MarkedYAMLError as error:
        if "mapping values" not in str(error.problem):
            raise
    # YAML refuses `title: Bayes: the rule`, but a line of prose can mean only one thing.
    faults.clear()
    masked = _LINE_OF_PROSE.sub(lambda line: line[1] + line[2].replace(":", _COLON), source)
    return _TreeBuilder(masked, faults).document()


def normalised(source: str) -> str:
    return source.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _too_long() -> Fault:
    return Fault(1, f"A question may be at most {MAX_CHARACTERS:,} characters long.")


def _unprintable(character: str) -> str:
    return f"This line holds the unprintable character U+{ord(character):04X}. Delete it."


def _syntax_fault(error: yaml.MarkedYAMLError, source: str) -> Fault:
    problem = f"{error.problem} {error.context or ''}".strip()
    advice = next((text for sign, text in _ADVICE.items() if sign in problem), _GENERAL_ADVICE)
    if "flow sequence" in problem and _stumbled_inside_the_list(error, source):
        advice = _BRACKETS_IN_A_LIST
    # An unclosed quote or bracket is only noticed later; the author wants to see where it opened.
    opened_earlier = re.search("quoted scalar|flow|simple key", problem)
    mark = error.context_mark if opened_earlier else error.problem_mark
    line = min(mark.line, source.rstrip().count("\n")) + 1 if mark else 1
    return Fault(line, f"This line cannot be read. {advice}", of_layout=True)


def _stumbled_inside_the_list(error: yaml.MarkedYAMLError, source: str) -> bool:
    """On an inner bracket or just after one, and not for want of the list's end."""
    at = error.problem_mark.index if error.problem_mark else len(source)
    if source[at : at + 1] == "[":
        return True
    return source[:at].rstrip(" ").endswith("]") and bool(source[at : at + 1].strip())


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _span(first: yaml.Event, last: yaml.Event) -> tuple[int, int]:
    assert first.start_mark
    assert last.end_mark
    return first.start_mark.index, last.end_mark.index


def _place(
    node: Items | Entries, first: yaml.CollectionStartEvent, last: yaml.Event, inner: list[Node]
) -> None:
    node.start, node.end = _span(first, last)
    node.flow = bool(first.flow_style)
    if inner and not node.flow:  # the parser's own end takes in the comments that follow
        node.end = inner[-1].end


class _TreeBuilder:
    def __init__(self, source: str, faults: list[Fault]) -> None:
        self.source = source
        self.faults = faults
        self.events = yaml.parse(source, yaml.CBaseLoader)
        self.count = 0

    def document(self) -> Node:
        next(self.events)
        if isinstance(next(self.events), yaml.StreamEndEvent):
            raise self.refusal(1, "The question is empty.")
        root = self.node(next(self.events), depth=1)
        next(self.events)
        after = next(self.events)
        if not isinstance(after, yaml.StreamEndEvent):
            self.faults.append(Fault(_line(after), "A file holds one question. Split it here."))
        return root

    def refusal(self, line: int, message: str) -> TemplateError:
        return TemplateError([*self.faults, Fault(line, message)])

    def node(self, event: yaml.Event, depth: int) -> Node:
        line = _line(event)
        self.count += 1
        if self.count > MAX_VALUES:
            raise self.refusal(line, f"A question may hold at most {MAX_VALUES:,} keys and values.")
        if depth > MAX_NESTING:
            raise self.refusal(line, _TOO_DEEP)
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            refused = "YAML aliases, anchors and tags (a leading `*`, `&` or `!`) are not allowed."
            self.faults.append(Fault(line, f"{refused} Is it text? {_QUOTE_IT}"))
        if isinstance(event, yaml.ScalarEvent):
            return self.scalar(event)
        if isinstance(event, yaml.SequenceStartEvent):
            return self.items(event, depth)
        if isinstance(event, yaml.MappingStartEvent):
            return self.entries(event, depth)
        raise TemplateError(self.faults)  # an alias, reported above

    def written(self, first: yaml.Event, last: yaml.Event) -> str:
        return self.source[slice(*_span(first, last))]

    def scalar(self, event: yaml.ScalarEvent) -> Scalar:
        line = _line(event)
        if event.style == '"':
            if found := _LATEX_READ_AS_ESCAPE.search(self.written(event, event)):
                corrupted = f"Double quotes corrupt `{found[1]}`: YAML reads it as an escape."
                self.faults.append(Fault(line, f"{corrupted} Use single quotes, or none."))
            elif found := UNPRINTABLE.search(event.value):
                self.faults.append(Fault(line, _unprintable(found[0])))
        text, (start, end) = event.value.replace(_COLON, ":"), _span(event, event)
        if event.style in ("|", ">"):
            end = start + len(self.written(event, event).rstrip())
            return Scalar(line + 1, text, is_block=True, start=start, end=end)
        cut_short = not event.style and _HASH_IN_TEXT.match(self.source, end)
        return Scalar(line, text, bool(cut_short), start=start, end=end)

    def as_prose(self, node: Node) -> Node:
        """YAML takes `- Remember: the rule` for a key and its value."""
        written = self.source[node.start : node.end].replace(_COLON, ":")
        if isinstance(node, Entries) and not node.flow and "\n" not in written:
            return Scalar(node.line, written, start=node.start, end=node.end)
        return node

    def items(self, start: yaml.SequenceStartEvent, depth: int) -> Items:
        items = Items(_line(start))
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.items.append(self.node(event, depth + 1))
        if start.flow_style:
            items.inline_source = self.written(start, event)
        _place(items, start, event, items.items)
        return items

    def entries(self, start: yaml.MappingStartEvent, depth: int) -> Entries:
        entries = Entries(_line(start))
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.node(event, depth + 1)
            if not isinstance(key, Scalar):
                raise self.refusal(key.line, f"YAML takes a leading `{{{{` for keys. {_QUOTE_IT}")
            value = self.node(next(self.events), depth + 1)
            if key.text == "hints" and isinstance(value, Items) and not value.flow:
                value.items = [self.as_prose(item) for item in value.items]
            if first_line := entries.key_lines.get(key.text):
                twice = f"`{key.text}` is already given on line {first_line}. Keep one of the two."
                self.faults.append(Fault(key.line, twice))
            else:
                entries.values[key.text] = value
                entries.key_lines[key.text] = key.line
                entries.key_spans[key.text] = key.start, key.end
        _place(entries, start, event, list(entries.values.values()))
        return entries
