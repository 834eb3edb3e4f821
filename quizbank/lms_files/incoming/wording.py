"""A Moodle text, with its maths, wildcards and gaps, as text for a template."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt

from quizbank.engine.expressions import ExpressionError
from quizbank.engine.text import Text
from quizbank.lms_files.incoming.dataset import Dataset
from quizbank.lms_files.incoming.findings import Losses, Unsuitable
from quizbank.lms_files.incoming.formulas import WILDCARD, translate
from quizbank.lms_files.incoming.picture_files import EMBEDDED, PictureFiles
from quizbank.lms_files.incoming.plain_text import as_text, visible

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
_TAG = re.compile(r"</?(?:br|p|span|div)\b[^<>]*>", re.IGNORECASE)
# The equation editor WIRIS stores MathML with these signs in place of HTML's.
_WIRIS = re.compile("«math[^«]*».*?«/math»", re.DOTALL)
_WIRIS_SIGNS = str.maketrans("«»¨§`", "<>\"&'")
_MARKDOWN = MarkdownIt("commonmark").enable("table")


class Wording:
    """Converts the texts of one question. What must survive as it is waits behind a token."""

    def __init__(self, question: Element, dataset: Dataset, losses: Losses) -> None:
        self.text = question.find("questiontext")
        # A text that names no format has the question's.
        self.form = "html" if self.text is None else self.text.get("format", "html")
        self.pictures = PictureFiles(question, losses)
        self.within: Element | None = None  # the text that is being read
        self.dataset = dataset
        self.losses = losses
        self.held: list[str] = []

    def hold(self, written: str) -> str:
        self.held.append(written)
        return f"\x01{len(self.held) - 1}\x02"

    def restore(self, text: str) -> str:
        return TOKEN.sub(lambda token: self.held[int(token[1])], text)

    def with_maths(self, text: str) -> str:
        """With formulas restored, and only the other tokens left."""
        return TOKEN.sub(lambda t: maths if (maths := self.restore(t[0]))[0] == "$" else t[0], text)

    def of(self, element: Element | None) -> str:
        form = self.form if element is None else element.get("format", self.form)
        return self.of_text(self.source_of(element), form)

    def source_of(self, element: Element | None) -> str:
        """The text of an element such as `questiontext`."""
        self.within = element
        text = None if element is None else element.find("text")
        if text is None:
            return ""
        if len(text):
            raise Unsuitable("Its HTML is neither escaped nor inside CDATA, as Moodle requires.")
        return self.pictures.set_aside(text.text or "")

    def of_text(self, source: str, form: str = "html") -> str:
        return self.restore("\n\n".join(self.paragraphs(source, form)))

    def paragraphs(self, source: str, form: str) -> list[str]:
        """With their tokens still in them."""
        from quizbank.lms_files.incoming.html_to_markdown import paragraphs_of  # a large parser

        source = _WIRIS.sub(lambda found: found[0].translate(_WIRIS_SIGNS), source)
        if self.dataset.names:
            source = _CALCULATION.sub(self._calculation, source)
            source = WILDCARD.sub(self._wildcard, source)
        if form == "plain_text":
            source = escape(source)
        source = _MATHS.sub(self._latex, source)
        if form == "markdown":
            source = _MARKDOWN.render(source)
        elif form in ("plain_text", "moodle_auto_format"):
            source = source.strip().replace("\n", "<br>")
        return paragraphs_of(source, self)

    def _calculation(self, found: re.Match[str]) -> str:
        expression = translate(unescape(found[1]), self.dataset, self.losses)
        return self.hold(f"{{{{ {expression} }}}}")

    def _wildcard(self, found: re.Match[str]) -> str:
        name = self.dataset.names.get(found[1])
        return self.hold(f"{{{{ {name} }}}}") if name else found[0]

    def _latex(self, found: re.Match[str]) -> str:
        latex = unescape(_TAG.sub(" ", found[found.lastgroup or 0]))
        return self.maths(latex, "$" if found["inline"] else "$$")

    def picture(self, address: str, description: str) -> str | None:
        name = self.pictures.name_of(address, self.within)
        return name and self.shown(name, description)

    def shown(self, picture: str, description: str) -> str:
        description = visible(re.sub(r"[][$`{}\\]|\x01\d+\x02", " ", description)).strip()[:500]
        if not description:
            self.losses.note(
                "A picture has no description. Give it one, for those who cannot see it."
            )
        return self.hold(f"![{description or 'A picture'}]({picture})")

    def maths(self, latex: str, fence: str) -> str:
        latex = visible(latex).strip()
        latex += " " if latex.endswith("\\") else ""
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


def refuse_long_texts(question: Element) -> None:
    if sum(len(EMBEDDED.sub("", text.text or "")) for text in question.iter("text")) > MAX_LENGTH:
        raise Unsuitable(f"Its texts have more than {MAX_LENGTH:,} characters in all.")
