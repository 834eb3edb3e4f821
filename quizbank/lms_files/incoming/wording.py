"""A Moodle text, with its maths, wildcards and gaps, as text for a template."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt

from quizbank.engine.expressions import ExpressionError
from quizbank.engine.text import Text
from quizbank.lms_files.incoming.dataset import Dataset
from quizbank.lms_files.incoming.findings import Losses, Unsuitable
from quizbank.lms_files.incoming.flattening import as_text, paragraphs_of, visible
from quizbank.lms_files.incoming.formulas import WILDCARD, translate

MAX_LENGTH = 60_000  # of all the texts of one question

# Neither XML nor an HTML entity can give these two characters, so no file can forge a token.
TOKEN = re.compile("\x01(\\d+)\x02")
_MATHS = re.compile(
    r"\\\((?P<inline>(?>(?:\\[^()]|[^\\])+))\\\)"
    r"|\\\[(?P<bracketed>(?>(?:\\[^\[\]]|[^\\])+))\\\]"
    r"|\$\$(?P<dollars>(?>(?:\\.|[^\\$])+))\$\$",
    re.DOTALL,
)
_CALCULATION = re.compile(r"\{=((?>(?:[^{}]|\{[^{}]*\})*))\}")
_EMBEDDED_DATA = re.compile(r"data:[\w/+.-]{1,60};base64,[\w+/=]*")
_TAG = re.compile(r"</?(?:br|p|span|div)\b[^<>]*>", re.IGNORECASE)
_MARKDOWN = MarkdownIt("commonmark").enable("table")


class Wording:
    """Converts the texts of one question. What must survive as it is waits behind a token."""

    def __init__(self, dataset: Dataset, losses: Losses) -> None:
        self.dataset = dataset
        self.losses = losses
        self.held: list[str] = []

    def hold(self, written: str) -> str:
        self.held.append(written)
        return f"\x01{len(self.held) - 1}\x02"

    def restore(self, text: str) -> str:
        return TOKEN.sub(lambda token: self.held[int(token[1])], text)

    def of(self, element: Element | None) -> str:
        return self.of_text(*source_of(element))

    def of_text(self, source: str, form: str = "html") -> str:
        return self.restore("\n\n".join(self.paragraphs(source, form)))

    def paragraphs(self, source: str, form: str) -> list[str]:
        """With their tokens still in them."""
        if self.dataset.names:
            source = _CALCULATION.sub(self._calculation, source)
            source = WILDCARD.sub(self._wildcard, source)
        if form == "plain_text":
            source = escape(source)
        source = _MATHS.sub(self._maths, source)
        if form == "markdown":
            source = _MARKDOWN.render(source)
        elif form != "html":
            source = source.strip().replace("\n", "<br>")
        return paragraphs_of(source, self.losses)

    def _calculation(self, found: re.Match[str]) -> str:
        return self.hold(f"{{{{ {translate(unescape(found[1]), self.dataset.names)} }}}}")

    def _wildcard(self, found: re.Match[str]) -> str:
        name = self.dataset.names.get(found[1])
        return self.hold(f"{{{{ {name} }}}}") if name else found[0]

    def _maths(self, found: re.Match[str]) -> str:
        latex = visible(unescape(_TAG.sub(" ", found[found.lastgroup or 0]))).strip()
        latex += " " if latex.endswith("\\") else ""
        fence = "$" if found["inline"] else "$$"
        # Two braces and a space would start a placeholder.
        maths = fence + self.restore(latex.replace("{{ ", "{{")) + fence
        try:
            if not latex or "$" in latex.replace(r"\$", ""):
                raise ExpressionError("It is empty, or holds a dollar sign.")
            Text(maths, self.dataset.names.values())
        except ExpressionError as error:
            self.losses.note(f"A formula is shown as it was typed. {error.message}")
            return self.hold(self.restore(as_text(latex)))
        return self.hold(maths)


def source_of(element: Element | None) -> tuple[str, str]:
    """The text of an element such as `questiontext`, and its format."""
    text = None if element is None else element.find("text")
    if element is None or text is None:
        return "", "html"
    if len(text):
        raise Unsuitable("Its HTML is neither escaped nor inside CDATA, as Moodle requires.")
    return _without_pictures(text), element.get("format", "html")


def refuse_long_texts(question: Element) -> None:
    if sum(len(_without_pictures(text)) for text in question.iter("text")) > MAX_LENGTH:
        raise Unsuitable(f"Its texts have more than {MAX_LENGTH:,} characters in all.")


def _without_pictures(text: Element) -> str:
    return _EMBEDDED_DATA.sub("", text.text or "")
