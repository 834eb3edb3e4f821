"""A variant as plain data or Markdown, for reading outside the site."""

from collections.abc import Iterator, Mapping
from typing import Any

from quizbank.engine.marking import mark
from quizbank.engine.variant import Variant

Typed = Mapping[str, str]  # answers to try, by the name of a part or step


def as_data(variant: Variant, *, blind: bool = False, typed: Typed | None = None) -> dict[str, Any]:
    """The question, parts and solution in Markdown. `blind` leaves out answers and solution."""
    data: dict[str, Any] = {
        "question": variant.template.question.markdown(variant.scope),
        "parts": _parts_data(variant, blind, typed or {}),
    }
    if not blind:
        data["solution"] = _solution(variant)
    return data


def _solution(variant: Variant) -> str:
    return "\n\n".join(text.markdown(variant.scope_for(text)) for text in variant.solution_steps)


def _parts_data(variant: Variant, blind: bool, typed: Typed) -> list[dict[str, Any]]:
    parts = []
    for part, verdict in zip(variant.parts, mark(variant, typed), strict=True):
        ask = part.template.ask.markdown(variant.scope).strip()
        data: dict[str, Any] = {
            "name": part.name,
            "kind": part.kind,
            "ask": f"{ask} {part.instruction}",
        }
        for name, entries in part.listed.items():
            data[name] = [text.markdown(variant.scope).strip() for _, text in entries]
        if not blind:
            data["answer"] = part.plain_key
        if typed:
            data |= {"status": verdict.status, "diagnosis": verdict.diagnosis}
        steps = part.template.steps
        data["steps"] = _parts_data(variant.steps(part.name), blind, typed) if steps else []
        parts.append(data)
    return parts


def as_markdown(variant: Variant, *, blind: bool = False, typed: Typed | None = None) -> str:
    template = variant.template
    blocks = [f"# {template.title}", template.question.markdown(variant.scope)]
    blocks += _part_blocks(variant, "## Part", blind, typed or {})
    if not blind:
        for number, hint in enumerate(template.hints, start=1):
            blocks += [f"## Hint {number}", hint.markdown(variant.scope)]
        if solution := _solution(variant):
            blocks += ["## Solution", solution]
    return "\n\n".join(block.strip() for block in blocks if block)


def _part_blocks(variant: Variant, heading: str, blind: bool, typed: Typed) -> Iterator[str]:
    scope = variant.scope
    for part, verdict in zip(variant.parts, mark(variant, typed), strict=True):
        yield f"{heading} `{part.name}`"
        yield f"{part.template.ask.markdown(scope).strip()} {part.instruction}"
        for entries in part.listed.values():
            yield "\n".join(
                f"- ({label}) {text.markdown(scope).strip()}" for label, text in entries
            )
        if not blind:
            accepted = f" (accepted: {part.accepted})" if part.accepted else ""
            yield f"**Answer:** {part.plain_key}{accepted}"
        if part.name in typed:
            yield f"**Tried** `{typed[part.name]}`: {verdict.status} {verdict.diagnosis}"
        if part.template.steps:
            steps = variant.steps(part.name)
            yield from _part_blocks(steps, "### Step", blind, typed)
            yield "" if blind else _solution(steps)
