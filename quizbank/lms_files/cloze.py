"""Moodle's embedded answers, such as `{1:NUMERICAL:=0.5:0.01#Feedback~%0%2#More feedback}`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from html import unescape

GAP = re.compile(r"\{(\d{0,6}):([A-Z_]+):((?>(?:\\.|[^\\}])*))\}", re.DOTALL)
# Marks words that only say how to answer in the other system. Importing leaves them out.
ANSWER_FORM = "quizbank-answer-form"
FILES = "@@PLUGINFILE@@"  # what Moodle puts before the name of a text's own file

_NEXT_ANSWER = re.compile(r"(?<!\\)~")
_FEEDBACK = re.compile(r"(?<![\\&])(?<!&amp;)#")
_CREDIT = re.compile(r"\s*(?:(=)|%(-?\d{1,3}(?:[.,]\d{0,10})?)%)")
_SYNTAX = re.compile(r"[&{}~#\\]")
_LOOKS_LIKE_A_GAP = re.compile(r"\{(?=\d*:|#)")


@dataclass(frozen=True)
class Alternative:
    percent: Fraction
    answer: str
    feedback: str = ""


def write_gap(weight: int, kind: str, alternatives: Iterable[Alternative]) -> str:
    written = (
        ("=" if each.percent == 100 else f"%{each.percent}%")
        + _escape(each.answer)
        + (f"#{_escape(each.feedback)}" if each.feedback else "")
        for each in alternatives
    )
    return f"{{{weight}:{kind}:{'~'.join(written)}}}"


def read_alternatives(body: str) -> list[Alternative]:
    alternatives = []
    for written in _NEXT_ANSWER.split(body.removeprefix("~")):
        percent = Fraction(0)
        if credit := _CREDIT.match(written):
            percent = Fraction(100 if credit[1] else credit[2].replace(",", "."))
            written = written[credit.end() :]
        alternatives.append(Alternative(percent, *map(_unescape, _FEEDBACK.split(written, 1))))
    return alternatives


def without_gaps(html: str) -> str:
    """The same words, with nothing in them that Moodle would take for a gap."""
    return _LOOKS_LIKE_A_GAP.sub("&#123;", html)


def _escape(html: str) -> str:
    # Moodle decodes entities and then drops a backslash before } or #, so LaTeX's needs a spare.
    spared = re.sub(r"\\(?=[}#])", r"\\\\", " ".join(html.split()))
    return _SYNTAX.sub(lambda found: f"&#{ord(found[0])};", spared)


def _unescape(written: str) -> str:
    return re.sub(r"\\(?=[}#])", "", unescape(written))
