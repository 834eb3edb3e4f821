"""The one search for people. It ignores case and accents, on SQLite and PostgreSQL alike.

Neither database does that by itself, so each word becomes a regular expression that lists every
way to write its letters. Nothing extra is stored, and any text column can be searched.
"""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import TypeVar

from django.db.models import Q, QuerySet

Rows = TypeVar("Rows", bound=QuerySet)

MOST_WORDS = 8

_ACCENT = "[\u0300-\u036f]"
# Unicode takes these for letters of their own, but people type them as plain ones.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "’": "'"}
    | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def folded(text: str) -> str:
    """In lower case and without accents: `Müller` gives `muller`."""
    bare = re.sub(_ACCENT, "", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def matching(rows: Rows, search: str, *fields: str) -> Rows:
    """The rows that have every word of the search in one of these fields."""
    for word in folded(search).replace(",", " ").split()[:MOST_WORDS]:
        found = [(f"{field}__regex", _pattern(word)) for field in fields]
        rows = rows.filter(Q(*found, _connector=Q.OR))
    return rows


def _pattern(word: str) -> str:
    pieces = []
    for letters in re.findall("ss|ae|oe|th|.", word):
        one_by_one = "".join(f"{_any_of(letter)}{_ACCENT}*" for letter in letters)
        pieces.append(f"(?:{one_by_one}|{_any_of(letters)})" if letters[1:] else one_by_one)
    return "".join(pieces)


def _any_of(plain: str) -> str:
    return f"[{re.escape(_spellings().get(plain, plain))}]"


@cache
def _spellings() -> dict[str, str]:
    """The characters that fold to each text. Scripts with capitals or accents end by U+2100."""
    spellings: dict[str, str] = defaultdict(str)
    for character in map(chr, range(0x21, 0x2100)):
        spellings[folded(character)] += character
    return dict(spellings)
