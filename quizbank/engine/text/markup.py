"""Markdown to HTML, with marks standing in for whatever is filled in later."""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml, unescapeAll
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ..expressions import ExpressionError
from ..pictures.references import ADDRESS, STORED_NAME
from .code import highlighted

TABLE_START = '<div class="scroll" tabindex="0"><table>'
TABLE_END = "</table></div>"
_MARK = re.compile("\ue000(\\d{1,5})\ue001")
_SAFE_ADDRESS = re.compile(r"https?://|/(?!/|%5C)", re.IGNORECASE)
_STAR_BETWEEN_NUMBERS = re.compile("(?<=[0-9\ue001])\\*(?=[0-9\ue000])")
_PICTURE = re.compile(rf"!\[((?:[^\[\]\\\ue000]|\\.|\[[^\[\]\ue000]*\])*)\]\(({STORED_NAME})\)")
_MOST_CELLS = 10_000
_ENCODED_MARK = "%EE%80%80"


def mark(index: int) -> str:
    """A stand-in that Markdown treats as a word. Sources cannot hold its two characters."""
    return f"\ue000{index}\ue001"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_ADDRESS.match(url)) and _ENCODED_MARK not in url


def _cell(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    token = tokens[index]
    alignment = str(token.attrs.get("style", "")).removeprefix("text-align:")
    scope = ' scope="col"' if token.tag == "th" else ""
    return f'<{token.tag}{scope} class="{alignment}">' if alignment else f"<{token.tag}{scope}>"


def _link(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    address = escapeHtml(str(tokens[index].attrs["href"]))
    return f'<a href="{address}" rel="nofollow noreferrer">'


def _fence(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    code = highlighted(tokens[index].content, tokens[index].info.strip())
    return f'<pre tabindex="0"><code>{code}</code></pre>\n'


def _heading(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """The page owns the first two levels of heading."""
    token = tokens[index]
    tag = f"h{max(3, int(token.tag[1]))}"
    return f"<{tag}>" if token.nesting > 0 else f"</{tag}>\n"


def _times(state: StateInline, silent: bool) -> bool:
    """The stars in 44*44*3 multiply. Markdown would drop them and show 44443."""
    if not _STAR_BETWEEN_NUMBERS.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _picture(state: StateInline, silent: bool) -> bool:
    """Only a stored picture is shown, so a text can make a browser fetch nothing else."""
    found = _PICTURE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        alt = escapeHtml(" ".join(unescapeAll(found[1]).split()))
        state.push("html_inline", "", 0).content = f'<img src="{ADDRESS}{found[2]}" alt="{alt}" />'
    state.pos = found.end()
    return True


def _make_parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False})
    parser.enable("table").disable(["image", "code", "lheading", "reference"])
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("link", "picture", _picture)
    parser.add_render_rule("table_open", lambda *_: TABLE_START)
    parser.add_render_rule("table_close", lambda *_: TABLE_END + "\n")
    for name in ("th_open", "td_open"):
        parser.add_render_rule(name, _cell)
    for name in ("heading_open", "heading_close"):
        parser.add_render_rule(name, _heading)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("fence", _fence)
    return parser


_PARSER = _make_parser()
# One line of words, numbers and marks: Markdown would change nothing in it.
_PLAIN = re.compile(r"(?!\d+[.)](?: |$))[\w\ue000−(](?:[^\W_]|[ \ue000\ue001−(),.:;?%'=/+-])*")


def to_html(marked: str, *, one_line: bool = False) -> str:
    if _PLAIN.fullmatch(marked) and marked[0] != "_":
        return marked if one_line else f"<p>{marked.rstrip()}</p>"
    lines = marked.splitlines() or [""]
    # Markdown pads short rows, so a wide header above many lines would make a vast table.
    if max(line.count("|") for line in lines) * len(lines) > _MOST_CELLS:
        raise ExpressionError("This table is too large.")
    return _PARSER.renderInline(marked) if one_line else _PARSER.render(marked).rstrip()


def split_at_marks(html: str, lines: Sequence[int]) -> list[str]:
    """The HTML before, between and after the marks, whose source lines are given in order."""
    pieces = _MARK.split(html)
    found = [int(index) for index in pieces[1::2]]
    if found != list(range(len(lines))):
        lost = next((line for index, line in enumerate(lines) if index not in found), 0)
        raise ExpressionError(
            "A placeholder or maths is somewhere that is not shown. "
            "Does a table row have more cells than its header?",
            lost,
        )
    return pieces[::2]
