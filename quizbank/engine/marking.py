"""Marking a variant's parts in order, with follow-through from the student's own values."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any

from grading import Unreadable
from quizbank.engine.expressions import Run
from quizbank.engine.kinds.base import Mark, Part
from quizbank.engine.variant import Variant

MOST_REMEMBERED = 8  # sets of answers: a page shows the marks that a check has just logged
FOLLOW_THROUGH_FEEDBACK = "This follows correctly from your earlier answer, so it earns its marks."


def mark(variant: Variant, typed: Mapping[str, str]) -> tuple[Mark, ...]:
    """One mark a part. A part missing from `typed` is blank."""
    boxes = tuple(typed.get(part.name, "") for part in variant.parts)
    if (marks := variant.marked.get(boxes)) is None:
        if len(variant.marked) >= MOST_REMEMBERED:
            variant.marked.clear()
        marks = variant.marked[boxes] = _mark_in_order(variant, typed)
    return marks


def _mark_in_order(variant: Variant, typed: Mapping[str, str]) -> tuple[Mark, ...]:
    followed = {name for part in variant.parts for name in part.template.follows}
    # A student carries on either from what they typed or from the unrounded value behind it.
    as_typed: dict[str, Any] = {}
    unrounded: dict[str, Any] = {}
    keyed: set[str] = set()  # right, and of a kind that has no value but its key
    run = Run()
    marks = []
    for part in variant.parts:
        answer = typed.get(part.name, "")
        result = _mark_alone(part, answer)
        reached = part.state if result.status == "correct" else None
        needs = part.template.follows - keyed
        if result.status == "incorrect" and needs and needs <= as_typed.keys():
            for earlier in (unrounded, as_typed):
                if reached := part.follow(answer, {name: earlier[name] for name in needs}, run):
                    result = replace(
                        result,
                        status="follow_through",
                        diagnosis="",
                        feedback=FOLLOW_THROUGH_FEEDBACK,
                        reveals_key=False,
                    )
                    break
        if part.name in followed and result.status not in ("blank", "invalid"):
            own = part.own_value(answer)
            if own is not None:
                as_typed[part.name] = own
                unrounded[part.name] = part.template.value(reached) if reached else own
            elif result.status == "correct":
                keyed.add(part.name)
        marks.append(result)
    return tuple(marks)


def _mark_alone(part: Part, answer: str) -> Mark:
    if not answer.strip():
        return Mark(part.name, "blank")
    try:
        return part.judge(answer)
    except Unreadable as error:
        return Mark(part.name, "invalid", feedback=escape(str(error)))
