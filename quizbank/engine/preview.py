"""A variant as plain data or Markdown, for reading outside the site."""

from string import ascii_uppercase
from typing import Any

from quizbank.engine.kinds.base import Part
from quizbank.engine.variant import Variant


def as_data(variant: Variant, *, blind: bool = False) -> dict[str, Any]:
    """The question, parts and solution in Markdown. `blind` leaves out answers and solution."""
    template = variant.template
    data: dict[str, Any] = {
        "question": template.question.markdown(variant.scope),
        "parts": [_part_data(part, variant, blind) for part in variant.parts],
    }
    if not blind:
        steps = (step.markdown(variant.scope_for(step)) for step in variant.solution_steps)
        data["solution"] = "\n\n".join(steps)
    return data


def _part_data(part: Part, variant: Variant, blind: bool) -> dict[str, Any]:
    ask = part.template.ask.markdown(variant.scope).strip()
    data: dict[str, Any] = {"name": part.name, "ask": f"{ask} {part.instruction}"}
    if part.options:
        data["options"] = [
            option.entry.text.markdown(variant.scope).strip() for option in part.options
        ]
    if not blind:
        data["answer"] = part.plain_key
    return data


def as_markdown(variant: Variant, *, blind: bool = False) -> str:
    data = as_data(variant, blind=blind)
    blocks = [f"# {variant.template.title}", data["question"]]
    for part, shown in zip(variant.parts, data["parts"], strict=True):
        blocks += [f"## Part `{part.name}`", shown["ask"]]
        options = zip(ascii_uppercase, shown.get("options", ()), strict=False)
        blocks.append("\n".join(f"- ({letter}) {text}" for letter, text in options))
        if not blind:
            accepted = f" (accepted: {part.accepted})" if part.accepted else ""
            blocks.append(f"**Answer:** {shown['answer']}{accepted}")
    if not blind:
        for number, hint in enumerate(variant.template.hints, start=1):
            blocks += [f"## Hint {number}", hint.markdown(variant.scope)]
        if data["solution"]:
            blocks += ["## Solution", data["solution"]]
    return "\n\n".join(block.strip() for block in blocks if block)
