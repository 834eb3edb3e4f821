"""Values as YAML, in the style of the built-in questions."""

import json
import re
from collections.abc import Iterator


class Inline(list["Value"]):
    """A list that is written in brackets."""


Value = str | list["Value"] | dict[str, "Value"]

_PLAIN = re.compile(r"(?!.*(?:: |:$| #|\t))(?:[\w$(\\]|-\S).*")
_PLAIN_IN_BRACKETS = re.compile(r"-?\w[\w .+-]*")


def one_line(value: Value, *, in_brackets: bool = False) -> str:
    if isinstance(value, list):
        return f"[{', '.join(one_line(each, in_brackets=True) for each in value)}]"
    if isinstance(value, dict):
        pairs = (f"{key}: {one_line(each, in_brackets=True)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    if "\n" in value:
        # Before a letter, \n would be refused as LaTeX that double quotes have corrupted.
        lines = (json.dumps(line, ensure_ascii=False)[1:-1] for line in value.split("\n"))
        return '"{}"'.format(
            "\\x0A".join(lines).replace("\\t", "\\x09").replace("\\\\x09", "\\\\t")
        )
    if (_PLAIN_IN_BRACKETS if in_brackets else _PLAIN).fullmatch(value):
        return value
    return "'{}'".format(value.replace("'", "''"))


def block_text(text: str, indent: int) -> str:
    return "|" + "".join(f"\n{line and ' ' * indent + line}" for line in text.split("\n"))


def after_key(value: Value, indent: int) -> str:
    """What follows the colon of a key that stands `indent` spaces in."""
    if isinstance(value, str) and "\n" in value:
        return f" {block_text(value, indent + 2)}"
    if isinstance(value, str | Inline) or not value:
        return f" {one_line(value)}"
    return "".join(f"\n{' ' * (indent + 2)}{entry}" for entry in entries(value, indent + 2))


def entries(value: list[Value] | dict[str, Value], indent: int) -> Iterator[str]:
    """Each entry of a block that stands `indent` spaces in, less the spaces before it."""
    if isinstance(value, dict):
        yield from (f"{one_line(key)}:{after_key(each, indent)}" for key, each in value.items())
        return
    for each in value:
        if isinstance(each, dict) and each:
            yield "- " + f"\n{' ' * (indent + 2)}".join(entries(each, indent + 2))
        else:
            yield f"-{after_key(each, indent)}"
