"""Revision notes as HTML, and the formulas that they hold."""

import re
from functools import lru_cache

from django.utils.safestring import SafeString

from quizbank.engine.expressions import Run
from quizbank.engine.text import Text

_FORMULAS = re.compile(r"^## Formulas\s*$(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)


@lru_cache(maxsize=128)
def typeset(markdown: str) -> SafeString:
    return SafeString(Text(markdown, ()).html({}, Run()))


def formulas_in(note: str) -> str:
    """The Markdown under the note's heading "Formulas"."""
    return found[1].strip() if (found := _FORMULAS.search(note)) else ""
