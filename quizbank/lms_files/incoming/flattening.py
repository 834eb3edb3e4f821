"""HTML as paragraphs of our Markdown, in which whatever was text is still text."""

import re
from html.parser import HTMLParser
from urllib.parse import quote

from quizbank.lms_files.cloze import ANSWER_FORM
from quizbank.lms_files.incoming.findings import Losses

_MARKUP = re.compile(r"[\\`*_\[\]$|<>&#~{]")
_STARTS_A_LIST = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+])", re.MULTILINE)
_INVISIBLE = re.compile("[\x00\x03-\x08\x0e-\x1b\x7f-\x9f\ue000\ue001\ufeff\ufffe\uffff]")
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_RAISED = re.compile(r"vertical-align\s*:\s*(sup|sub)", re.IGNORECASE)
_BREAK = "\x03"

_BLOCKS = {"p", "div", "blockquote", "pre", "hr", "dt", "dd", "figure", "figcaption", "caption"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_SCRIPTS = {"sup": "^", "sub": "_"}
_UNSHOWN = {"script", "style", "head", "title"}
_UNSUPPORTED = {"svg": "A drawing", "math": "A MathML formula", "iframe": "An embedded page"}
_UNSUPPORTED |= dict.fromkeys(("video", "audio", "object"), "A recording")
_STRUCK = {"s", "del", "strike"}


def visible(text: str) -> str:
    """Without control characters, and with each run of white space as one space."""
    return _INVISIBLE.sub("", re.sub(r"\s+", " ", text))


def as_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(text))


def paragraphs_of(html: str, losses: Losses) -> list[str]:
    flattener = _Flattener(losses)
    # Browsers read Word's <![if ...]> and the like as comments. Python's parser may raise instead.
    flattener.feed(html.replace("<![", "<!x["))
    flattener.close()
    flattener.end_table()
    flattener.end_paragraph()
    return flattener.paragraphs


class _Flattener(HTMLParser):
    def __init__(self, losses: Losses) -> None:
        super().__init__()
        self.losses = losses
        self.paragraphs: list[str] = []
        self.line = ""
        self.open_inline: list[tuple[str, int, str]] = []  # tag, start, address or script
        self.lists: list[int | None] = []  # the count so far of each numbered one
        self.bullet = ""
        self.rows: list[list[str]] | None = None
        self.skipped: list[str] = []  # a tag whose content is left out, once for each level
        self.keeps_lines = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if self.skipped:
            self.skipped += [tag] if tag == self.skipped[0] else []
        elif tag in _UNSHOWN or (tag == "span" and attributes.get("class") == ANSWER_FORM):
            self.skipped.append(tag)
        elif tag in _UNSUPPORTED:
            self.leave_out(_UNSUPPORTED[tag], "")
            self.skipped.append(tag)
        elif tag == "img":
            self.leave_out("A picture", attributes.get("alt", ""))
        elif tag == "br":
            self.line += _BREAK
        elif tag in _EMPHASIS or tag in _SCRIPTS or tag == "a":
            self.open_inline.append((tag, len(self.line), attributes.get("href", "")))
        elif tag == "span" and (raised := _RAISED.search(attributes.get("style", ""))):
            self.open_inline.append((tag, len(self.line), raised[1].lower()))
        elif tag in _STRUCK:
            self.losses.note("Text that was struck out is now plain.")
        elif tag in ("table", "tr", "td", "th"):
            self.start_in_table(tag, attributes)
        elif tag in _BLOCKS or tag in ("ul", "ol", "li"):
            self.start_block(tag, attributes)

    def handle_endtag(self, tag: str) -> None:
        if self.skipped:
            if tag == self.skipped[0]:
                self.skipped.pop()
        elif self.open_inline and self.open_inline[-1][0] == tag:
            self.end_inline(*self.open_inline.pop())
        elif tag == "table":
            self.end_table()
        elif tag in _BLOCKS or tag in ("ul", "ol", "li"):
            self.end_paragraph()
            self.keeps_lines = False
            if tag in ("ul", "ol") and self.lists:
                self.lists.pop()

    def handle_data(self, data: str) -> None:
        if not self.skipped:
            lines = data.split("\n") if self.keeps_lines else [data]
            self.line += _BREAK.join(map(as_text, lines))

    def leave_out(self, what: str, description: str) -> None:
        self.losses.note(f"{what} was left out. Its place is marked in the text.")
        said = f": {as_text(description)}" if description.strip() else ""
        self.line += rf"\[{what} was here{said}\]"

    def start_block(self, tag: str, attributes: dict[str, str]) -> None:
        self.end_paragraph()
        self.keeps_lines = tag == "pre"
        if tag == "pre":
            self.losses.note("Preformatted text keeps its lines, but not its indentation.")
        elif tag == "ul":
            self.lists.append(None)
        elif tag == "ol":
            start = attributes.get("start", "")
            self.lists.append(int(start) - 1 if re.fullmatch("[0-9]{1,6}", start) else 0)
            if attributes.get("type", "1") != "1" or "list-style" in attributes.get("style", ""):
                self.losses.note("A lettered list is now numbered. Check what refers to it.")
        elif tag == "li" and self.lists and self.lists[-1] is not None:
            self.lists[-1] += 1
            self.bullet = f"{self.lists[-1]}. "
        elif tag == "li":
            self.bullet = "- "

    def end_inline(self, tag: str, start: int, address: str) -> None:
        before, inside = self.line[:start], self.line[start:]
        words = inside.strip(" " + _BREAK)
        if not words:
            return
        if tag in _SCRIPTS or tag == "span":
            written = _script(_SCRIPTS[address if tag == "span" else tag], words)
        elif tag == "a" and _WEB_ADDRESS.match(address):
            written = f"[{words}]({quote(address, safe=':/?#=&%+,;@')})"
        elif tag == "a":
            self.losses.note("A link that does not lead to a web address is now plain text.")
            written = words
        else:
            # Markdown shows the stars themselves if they stand between a letter and punctuation.
            is_safe = words[0].isalnum() and words[-1].isalnum() and not before.endswith("*")
            written = f"{_EMPHASIS[tag]}{words}{_EMPHASIS[tag]}" if is_safe else words
        self.line = before + inside.replace(words, written, 1)

    def take_line(self, line_break: str) -> str:
        lines = (" ".join(line.split()) for line in self.line.split(_BREAK))
        self.line, self.open_inline = "", []
        return line_break.join(filter(None, lines))

    def end_paragraph(self) -> None:
        if self.rows is not None:
            self.line += " "
        elif text := self.take_line("\\\n"):
            self.paragraphs.append(self.bullet + _STARTS_A_LIST.sub(r"\1\\\2", text))
            self.bullet = ""

    def start_in_table(self, tag: str, attributes: dict[str, str]) -> None:
        spans = {attributes.get(name, "1") for name in ("colspan", "rowspan")}
        if spans != {"1"} or (tag == "table" and self.rows is not None):
            self.losses.note("A table had merged cells or another inside it. Check its layout.")
        if self.rows is None:
            self.end_paragraph()
            self.rows = []
        self.end_cell()
        if tag == "tr" or (tag != "table" and not self.rows):
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")

    def end_cell(self) -> None:
        text = self.take_line(" ")
        if self.rows and self.rows[-1]:
            self.rows[-1][-1] += text
        elif text:
            self.paragraphs.append(text)  # a caption

    def end_table(self) -> None:
        if self.rows is None:
            return
        self.end_cell()
        rows, self.rows = [row for row in self.rows if row], None
        if rows:
            width = max(map(len, rows))
            header = rows[0] + [""] * (width - len(rows[0]))
            lines = (header, ["---"] * width, *rows[1:])
            self.paragraphs.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))


def _script(sign: str, words: str) -> str:
    """10<sup>3</sup> must not become 103."""
    if re.fullmatch(r"[A-Za-z0-9 +=(),./−-]+", words):
        return f"${{}}{sign}{{{words}}}$"
    return f"{as_text(sign)}({words})"
