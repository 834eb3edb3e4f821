"""A cloze question's gaps as parts."""

import re
from dataclasses import dataclass

from quizbank.engine.kinds.base import MAX_MARKS
from quizbank.lms_files.cloze import GAP, Alternative, read_alternatives
from quizbank.lms_files.incoming.dataset import read_decimal
from quizbank.lms_files.incoming.findings import Unsuitable
from quizbank.lms_files.incoming.parts import (
    ANYTHING,
    MoodleAnswer,
    Written,
    number_part,
    option_part,
)
from quizbank.lms_files.incoming.wording import TOKEN, Wording
from quizbank.lms_files.incoming.words import text_part
from quizbank.lms_files.outgoing.items import digits

_OPTIONS = re.compile(r"(?:MULTICHOICE|MULTIRESPONSE)(?:_[VH]?S?)?|M[CR][VH]?S?")
_WORDS = re.compile(r"SHORTANSWER(?:_C)?|(?:SA|MW)C?")
_ONLY_TOKENS = re.compile(rf"{TOKEN.pattern}(?:(?:, |;\\\n){TOKEN.pattern})*")


@dataclass(frozen=True)
class _Gap:
    number: int
    weight: int
    part: Written


def read_cloze(wording: Wording) -> tuple[list[str], list[Written]]:
    """The question's paragraphs and its parts.

    Gaps on lines of their own at the end take the paragraph above as their `ask`. Any other gap
    stays in the text as a numbered blank.
    """
    gaps: dict[str, _Gap] = {}  # by token

    def hold(found: re.Match[str]) -> str:
        part = _part(found[2], read_alternatives(found[3]), wording)
        token = wording.hold(f"(blank {len(gaps) + 1})")
        if found[1] and not int(found[1]):
            wording.losses.note("A gap that was worth nothing is now worth one mark.")
        gaps[token] = _Gap(len(gaps) + 1, int(found[1] or 1) or 1, part)
        return token

    paragraphs = wording.paragraphs(GAP.sub(hold, wording.source_of(wording.text)), wording.form)
    if not gaps:
        raise Unsuitable("It has no gaps.")

    def gaps_in(text: str) -> list[_Gap]:
        return [gaps[token[0]] for token in TOKEN.finditer(text) if token[0] in gaps]

    placed: dict[int, Written] = {}
    waiting = {gap.number: gap for gap in gaps.values()}
    at = len(paragraphs) - 1
    while at > 1:
        line, above = paragraphs[at], paragraphs[at - 1]
        rows = [gaps_in(row) for row in line.split(";")]
        alone = _ONLY_TOKENS.fullmatch(line) and len(gaps_in(line)) == len(TOKEN.findall(line))
        if not alone or gaps_in(above) or not (part := _joined(rows, wording)):
            break  # lifting an earlier gap would put this paragraph before it
        weight = sum(waiting.pop(gap.number).weight for gap in gaps_in(line))
        placed[rows[0][0].number] = _asked(wording.restore(above), weight, part)
        del paragraphs[at - 1 : at + 1]
        at -= 2
    for gap in waiting.values():
        placed[gap.number] = _asked(f"What goes in blank {gap.number}?", gap.weight, gap.part)
    parts = [placed[number] for number in sorted(placed)]
    # Moodle does not say which parts lean on those before them.
    return paragraphs, [parts[0], *({**part, "standalone": "false"} for part in parts[1:])]


def _asked(ask: str, weight: int, part: Written) -> Written:
    if weight > MAX_MARKS:
        raise Unsuitable(f"A gap is worth more than {MAX_MARKS} marks.")
    return {"ask": ask, "marks": str(weight), **part}


def _part(kind: str, alternatives: list[Alternative], wording: Wording) -> Written:
    if kind in ("NUMERICAL", "NM"):
        numbers = [_number(each, wording) for each in alternatives]
        return number_part(numbers, wording.dataset, wording.losses)
    if _WORDS.fullmatch(kind):
        words = [
            MoodleAnswer(a.answer, a.percent, wording.of_text(a.feedback)) for a in alternatives
        ]
        return text_part(words, wording.losses, minds_case=kind.endswith("C"))
    if not _OPTIONS.fullmatch(kind):
        raise Unsuitable(f"It has a gap of the type {kind}, which Moodle does not have.")
    options = [
        MoodleAnswer(wording.of_text(each.answer), each.percent, wording.of_text(each.feedback))
        for each in alternatives
    ]
    several = kind.startswith(("MULTIRESPONSE", "MR"))
    return option_part(options, wording.losses, several=several, shuffle=kind.endswith("S"))


def _number(alternative: Alternative, wording: Wording) -> MoodleAnswer:
    value, _, tolerance = alternative.answer.strip().partition(":")
    return MoodleAnswer(
        value if value == ANYTHING else digits(read_decimal(value)),
        alternative.percent,
        wording.of_text(alternative.feedback),
        read_decimal(tolerance or "0"),
    )


def _joined(rows: list[list[_Gap]], wording: Wording) -> Written | None:
    """One part for a line of gaps: a vector, if they are plain numbers at one precision."""
    parts = [gap.part for row in rows for gap in row]
    if len(parts) == 1:
        return parts[0]
    rest = [{**part, "answer": ""} for part in parts]
    alike = all(each == rest[0] for each in rest) and len({len(row) for row in rows}) == 1
    if not alike or "answer" not in parts[0] or parts[0]["mistakes"]:
        return None
    wording.losses.note("A row of gaps is now one vector, marked all or nothing.")
    keys = [f"[{', '.join(gap.part['answer'] for gap in row)}]" for row in rows]
    answer = keys[0] if len(keys) == 1 else f"[{', '.join(keys)}]"
    return {"kind": "vector", **parts[0], "answer": answer}
