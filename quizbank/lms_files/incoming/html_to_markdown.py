"""HTML as paragraphs of our Markdown, which say what a browser would have shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from quizbank.lms_files.cloze import ANSWER_FORM
from quizbank.lms_files.incoming.findings import Losses, Unsuitable
from quizbank.lms_files.incoming.mathml_to_latex import UnknownElement, latex_of
from quizbank.lms_files.incoming.plain_text import as_latex, as_text, visible

MOST_LEVELS = 100

_STARTS_A_LIST = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+])", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_BREAK = "\x03"

_BLOCKS = {"p", "div", "blockquote", "pre", "hr", "dt", "dd", "figure", "figcaption", "caption"}
_BLOCKS |= {"center", "section", "details", "summary", *(f"h{level}" for level in range(1, 7))}
_UNSHOWN = {"script", "style", "title", "template", "noscript"}
_UNSUPPORTED = {"svg": "A drawing", "iframe": "An embedded page"}
_UNSUPPORTED |= dict.fromkeys(("video", "audio", "object"), "A recording")
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}

# Each is matched against an element's outline, such as `<span .d-none style=color:red`.
_HIDDEN = re.compile(
    r"display:none|visibility:(hidden|collapse)|(opacity|font-size):0(?![.\d])| hidden="
    r"| \.(d-none|hidden|hide|invisible|accesshide|sr-only|visually-hidden) "
)
_AS_MATHS = {
    re.compile(r"^<sup |vertical-align:sup"): "{}^{%s}",
    re.compile(r"^<sub |vertical-align:sub"): "{}_{%s}",
    re.compile(r"text-decoration[-\w]*:[^;]*overline|^<span .*border-top:"): r"\overline{%s}",
}
_UNDERLINED = re.compile(r"^<u |^<(?!a ).*text-decoration[-\w]*:[^;]*underline")
_LOST = {
    re.compile(r"^<(s|del|strike) |line-through"): "Text that was struck out is now plain.",
    _UNDERLINED: "Text that was underlined is now bold.",
    re.compile(r"(face=|font-family:)['\"]?symbol"): "The Symbol font is now Latin letters.",
    re.compile(r"^<details "): "Text that was folded away now always shows.",
    re.compile(r" \.multilang "): "Its versions in several languages now all show.",
    re.compile(r"^<ol .*(type=(?!1)|list-style)"): (
        "A lettered list is now numbered. Check what refers to it."
    ),
    re.compile(r"^<t[dh] .*(col|row)span=(?!1 )"): "A table had merged cells. Check its layout.",
}
_PIECE = re.compile(r"\$((?:\\.|[^$\\])+)\$|((?:\\.|[^$\\])+)")
_WORD = re.compile(r"(?<![\\\w])[^\W\d]{4,}")


class Surroundings(Protocol):
    """What the rest of a question gives its HTML. All that these return is ready Markdown."""

    losses: Losses

    def maths(self, latex: str, fence: str) -> str: ...
    def picture(self, address: str, description: str) -> str | None: ...
    def with_maths(self, text: str) -> str: ...


def paragraphs_of(html: str, surroundings: Surroundings) -> list[str]:
    body = LexborHTMLParser(f"<body>{html}").body
    assert body is not None
    _refuse_deep(body, 0)
    writer = _Writer(surroundings)
    writer.block(body)
    return writer.paragraphs


def _refuse_deep(node: LexborNode, level: int) -> None:
    if level > MOST_LEVELS:
        raise Unsuitable(f"Its HTML is nested more than {MOST_LEVELS} levels deep.")
    for child in node.iter():
        _refuse_deep(child, level + 1)


def _outline(node: LexborNode) -> str:
    attributes = {name: value or "" for name, value in node.attributes.items()}
    classes = [f".{name}" for name in attributes.pop("class", "").split()]
    shown = ("style", "hidden", "face", "type", "colspan", "rowspan")
    others = [f"{name}={''.join(attributes[name].split())}" for name in shown if name in attributes]
    return " ".join([f"<{node.tag}", *classes, *others, ""]).lower()


@dataclass
class _Effect:
    start: int  # in the line being written
    apply: Callable[[str, str], str]  # to the words, given what stands before them


class _Writer:
    def __init__(self, surroundings: Surroundings) -> None:
        self.surroundings, self.losses = surroundings, surroundings.losses
        self.paragraphs: list[str] = []
        self.line = self.bullet = ""
        self.effects: list[_Effect] = []
        self.in_cell = self.keeps_lines = False

    def children(self, node: LexborNode) -> None:
        for child in node.iter(include_text=True):
            if child.is_text_node:
                text = child.text_content or ""
                lines = text.split("\n") if self.keeps_lines else [text]
                self.line += _BREAK.join(map(as_text, lines))
            elif child.is_element_node and self.is_shown(child):
                self.element(child)

    def is_shown(self, node: LexborNode) -> bool:
        outline = _outline(node)
        if node.tag in _UNSHOWN or f" .{ANSWER_FORM} " in outline:
            return False
        if _HIDDEN.search(outline):
            if node.text().strip():
                self.losses.note("Text that Moodle hides was left out.")
            return False
        for pattern, sentence in _LOST.items():
            if pattern.search(outline):
                self.losses.note(sentence)
        return True

    def element(self, node: LexborNode) -> None:
        effects = [_Effect(len(self.line), each) for each in self.effects_of(node)]
        self.effects += effects
        match node.tag:
            case "br":
                self.line += _BREAK
            case "img":
                self.picture(node.attributes.get("src") or "", node.attributes.get("alt") or "")
            case "math":
                self.formula(node)
            case "table":
                self.table(node)
            case "ul" | "ol":
                self.listing(node)
            case "pre":
                self.preformatted(node)
            case tag if tag in _UNSUPPORTED:
                self.leave_out(_UNSUPPORTED[tag], "")
            case tag if tag in _BLOCKS or tag == "li":
                self.block(node)
            case _:
                self.children(node)
        for _ in effects:
            self.apply(self.effects.pop())

    def effects_of(self, node: LexborNode) -> list[Callable[[str, str], str]]:
        tag, outline = node.tag or "", _outline(node)
        effects: list[Callable[[str, str], str]] = [
            partial(self.as_maths, form) for each, form in _AS_MATHS.items() if each.search(outline)
        ]
        if stars := _EMPHASIS.get("b" if _UNDERLINED.search(outline) else tag):
            effects.append(partial(_emphasised, stars))
        if tag == "a" and "href" in node.attributes:
            effects.append(partial(self.link, node.attributes["href"] or ""))
        if tag == "q":
            effects.append(lambda words, _: f"“{words}”")
        return effects

    def apply(self, effect: _Effect) -> None:
        before, inside = self.line[: effect.start], self.line[effect.start :]
        if words := inside.strip(" " + _BREAK):
            self.line = before + inside.replace(words, effect.apply(words, before), 1)

    def as_maths(self, form: str, words: str, before: str) -> str:
        """10<sup>3</sup> must not become 103, nor a negated A plain A."""
        latex = ""
        for maths, text in _PIECE.findall(self.surroundings.with_maths(words)):
            plain = re.sub(r"\\(.)|\*", r"\1", text.replace(_BREAK, " "))
            latex += maths or _WORD.sub(r"\\text{ \g<0> }", as_latex(plain))
        return self.surroundings.maths(form % latex, "$")

    def link(self, address: str, words: str, before: str) -> str:
        if _WEB_ADDRESS.match(address):
            return f"[{words}]({quote(address, safe=':/?#=&%+,;@')})"
        self.losses.note("A link that does not lead to a web address is now plain text.")
        return words

    def picture(self, address: str, description: str) -> None:
        if written := self.surroundings.picture(address, description):
            self.line += written
        else:
            self.leave_out("A picture", description)

    def formula(self, node: LexborNode) -> None:
        fence = "$$" if node.attributes.get("display") == "block" else "$"
        try:
            self.line += self.surroundings.maths(latex_of(node), fence)
        except UnknownElement:
            self.leave_out("A MathML formula", node.text())

    def leave_out(self, what: str, description: str) -> None:
        self.losses.note(f"{what} was left out. Its place is marked in the text.")
        said = f": {as_text(description)}" if description.strip() else ""
        self.line += rf"\[{what} was here{said}\]"

    def block(self, node: LexborNode) -> None:
        self.end_paragraph()
        self.children(node)
        self.end_paragraph()

    def listing(self, node: LexborNode) -> None:
        start = node.attributes.get("start") or ""
        number = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
        self.end_paragraph()
        for child in node.iter():
            if child.is_element_node and self.is_shown(child):
                if child.tag == "li":
                    self.bullet = f"{number}. " if node.tag == "ol" else "- "
                    number += 1
                self.element(child)
        self.bullet = ""

    def preformatted(self, node: LexborNode) -> None:
        for line_break in node.css("br"):
            line_break.replace_with("\n")
        code = "\n".join(map(_code_line, node.text().strip("\n").split("\n")))
        if self.in_cell or re.search(r"\{\{|```|\x01", code) or node.css("img, math, sup, sub"):
            self.losses.note("Preformatted text keeps its lines, but not its indentation.")
            self.keeps_lines = True
            self.block(node)
            self.keeps_lines = False
        elif code.strip():
            language = re.search(r"\blanguage-(\w+)", node.html or "")
            self.end_paragraph()
            self.paragraphs.append(f"```{language[1] if language else ''}\n{code}\n```")

    def table(self, node: LexborNode) -> None:
        if self.in_cell:
            self.losses.note("A table had another inside it. Check its layout.")
            for cell in node.css("td, th"):
                cell.insert_after(" ")
            self.children(node)
            return
        self.end_paragraph()
        rows = []
        for section in self.shown_in(node, "caption", "thead", "tbody", "tfoot"):
            if section.tag == "caption":
                self.block(section)
            for row in self.shown_in(section, "tr"):
                rows.append(list(map(self.cell, self.shown_in(row, "td", "th"))))
        if rows := [row for row in rows if row]:
            width = max(map(len, rows))
            lines = (rows[0] + [""] * (width - len(rows[0])), ["---"] * width, *rows[1:])
            self.paragraphs.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))

    def shown_in(self, node: LexborNode, *tags: str) -> list[LexborNode]:
        return [child for child in node.iter() if child.tag in tags and self.is_shown(child)]

    def cell(self, node: LexborNode) -> str:
        self.in_cell = True
        self.element(node)
        self.in_cell = False
        return self.take_line(" ")

    def take_line(self, line_break: str) -> str:
        """An effect that runs on into the next paragraph is applied to each."""
        for effect in reversed(self.effects):
            self.apply(effect)
            effect.start = 0
        lines = (" ".join(line.split()) for line in self.line.split(_BREAK))
        self.line = ""
        return line_break.join(filter(None, lines))

    def end_paragraph(self) -> None:
        if self.in_cell:
            self.line += " "
        elif text := self.take_line("\\\n"):
            self.paragraphs.append(self.bullet + _STARTS_A_LIST.sub(r"\1\\\2", text))
            self.bullet = ""


def _emphasised(stars: str, words: str, before: str) -> str:
    """Markdown shows the stars themselves if they stand between a letter and punctuation."""
    is_safe = words[0].isalnum() and words[-1].isalnum() and not before.endswith("*")
    return f"{stars}{words}{stars}" if is_safe else words


def _code_line(line: str) -> str:
    return "".join(visible(char) for char in line.expandtabs(4)).rstrip()
