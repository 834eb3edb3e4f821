"""A Markdown file of the manual as HTML."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.text import slugify
from markdown_it import MarkdownIt

from quizbank.manual.pictures import with_pictures

_LINK_TO_A_PAGE = re.compile(r'(?<=<a href=")([\w-]+)\.md')
_HEADING = re.compile(r"<(h[2-4])>(.*?)</\1>")
_SECTION = re.compile(r'<h2 id="([^"]*)">(.*?)</h2>')

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    sections: list[tuple[str, str]]  # each one's anchor, and its heading as HTML
    html: str


@cache
def files() -> dict[str, Path]:
    return {path.stem: path for path in settings.ASSETS_DIR.glob("docs/*.md")}


@cache
def page_named(name: str) -> Page:
    heading, _, body = files()[name].read_text("utf-8").partition("\n")
    html = _HEADING.sub(_anchored, with_pictures(_markdown.render(body)))
    html = _LINK_TO_A_PAGE.sub(lambda link: reverse("manual:page", args=[link[1]]), html)
    # What scrolls sideways must be within the keyboard's reach.
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(heading.removeprefix("# "), _SECTION.findall(html), html)


def _anchored(heading: re.Match[str]) -> str:
    tag, text = heading.groups()
    return f'<{tag} id="{slugify(strip_tags(text))}">{text}</{tag}>'
