"""Moodle's short answers and matching questions as parts."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from quizbank.engine.kinds.keyed import MAX_MISTAKES
from quizbank.engine.kinds.pools import MAX_SHOWN
from quizbank.engine.kinds.text import letters
from quizbank.lms_files.incoming.findings import Losses, Unsuitable
from quizbank.lms_files.incoming.parts import ANYTHING, MoodleAnswer, Written
from quizbank.lms_files.incoming.plain_text import visible
from quizbank.lms_files.incoming.wording import Wording
from quizbank.lms_files.outgoing.items import brief

_STAR = re.compile(r"(?<!\\)\*")


def text_part(answers: Sequence[MoodleAnswer], losses: Losses, *, minds_case: bool) -> Written:
    accept: list[str] = []
    mistakes: list[Written] = []
    earns: dict[str, bool] = {}  # by spelling, as it is compared here
    for answer in answers:
        spelling = _spelling(answer, losses)
        is_right, compared = answer.percent >= 100, letters(spelling)
        if not compared:
            continue
        if earns.get(compared, is_right) != is_right:
            raise Unsuitable(
                f"It marks “{spelling[:40]}” differently from an answer that differs from it only "
                "in case, accents, spaces or hyphens. Those do not matter here."
            )
        if is_right:
            accept.append(spelling)
            if answer.feedback:
                losses.note("Feedback on the right answer was left out.")
        elif answer.percent > 0:
            losses.note(
                f"“{spelling}” earned {brief(answer.percent)}% in Moodle, and nothing here."
            )
        if not is_right and answer.feedback and compared not in earns:
            name = f"wrong-answer-{len(mistakes) + 1}"
            mistakes.append({"name": name, "value": spelling, "feedback": answer.feedback})
        earns[compared] = is_right
    if not accept:
        raise Unsuitable("It has no word or phrase, free of wildcards, that earns full marks.")
    if minds_case:
        losses.note("Capital letters mattered in Moodle. They do not here.")
    if len(mistakes) > MAX_MISTAKES:
        losses.note(f"Only the first {MAX_MISTAKES} wrong answers keep their feedback.")
    return {"kind": "text", "accept": accept, "mistakes": mistakes[:MAX_MISTAKES]}


def _spelling(answer: MoodleAnswer, losses: Losses) -> str:
    """What to compare with, or nothing. In Moodle a star stands for any text."""
    written = visible(answer.text).strip()
    if written == ANYTHING:
        if answer.feedback or answer.percent > 0:
            losses.note("Feedback or credit for any other answer was left out.")
        return ""
    pieces = [piece.strip() for piece in _STAR.split(written) if piece.strip()]
    spelling = "".join(pieces).replace(r"\*", "*")
    if len(pieces) != 1 or "{{" in spelling or not letters(spelling):
        losses.note(f"The answer “{written[:40]}” cannot be matched here, and was left out.")
        return ""
    if _STAR.search(written):
        losses.note(f"“{written[:40]}” allowed other text around it. Here it must stand alone.")
    return spelling


def match_part(question: Element, wording: Wording) -> Written:
    """A subquestion with no text of its own gives a right side that matches nothing."""
    pairs, extra = [], []
    for each in question.findall("subquestion"):
        right = wording.of_text(each.findtext("answer/text", ""), "plain_text")
        if left := wording.of(each):
            pairs.append({"left": left, "right": right})
        else:
            extra.append(right)
    wording.losses.note("It is now marked all or nothing: some of the right matches earn no marks.")
    if len(pairs) > MAX_SHOWN:
        wording.losses.note(f"Each student now gets {MAX_SHOWN} of its {len(pairs)} pairs.")
    if question.findtext("shuffleanswers", "").strip() in ("0", "false"):
        wording.losses.note("Its items kept their order in Moodle, and are shuffled here.")
    matched = {pair["right"] for pair in pairs}
    return {
        "kind": "match",
        "show": str(MAX_SHOWN) if len(pairs) > MAX_SHOWN else "",
        "pairs": pairs,
        "extra": [right for right in dict.fromkeys(extra) if right not in matched],
    }
