"""Where a source shows a picture: `![what it shows](name.png)`.

A stored picture's name ends in a digest of its bytes, so a source says exactly which pictures it
shows, and a published version's can never change.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from quizbank.engine.faults import Fault

ADDRESS = "/pictures/"
STORED_NAME = r"[a-z0-9-]{1,40}-[0-9a-f]{20}\.(?:png|jpg|webp|svg)"
MAX_PICTURES = 40

# The first two branches pass over code and over a YAML comment.
_REFERENCE = re.compile(
    r"```(?s:.+?)```|`[^`\n]+`|^#.*|(?<!\\)!\[(?P<alt>(?:[^\[\]\\]|\\.|\[[^\[\]]*\]){0,1000})\]"
    r"\((?P<name>(?:[^()\n]|\([^()\n]*\)){0,300})\)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Reference:
    line: int
    name: str
    alt: str

    def missing(self, advice: str) -> Fault:
        return Fault(self.line, f"There is no picture `{self.name}`. {advice}", stops_loading=False)


def _reference(found: re.Match[str]) -> Reference:
    line = found.string.count("\n", 0, found.start()) + 1
    return Reference(line, unquote(found["name"].strip(" <>")), found["alt"].strip())


def references(source: str) -> tuple[Reference, ...]:
    found = _REFERENCE.finditer(source) if "![" in source else ()
    return tuple(_reference(each) for each in found if each["name"] is not None)


def renamed(source: str, new_name: Callable[[Reference], str | None]) -> str:
    """The source with another name for each picture that `new_name` has one for."""

    def rename(found: re.Match[str]) -> str:
        name = found["name"] is not None and new_name(_reference(found))
        return f"![{found['alt']}]({name})" if name else found[0]

    return _REFERENCE.sub(rename, source) if "![" in source else source


def slips_in(pictures: tuple[Reference, ...]) -> Iterator[Fault]:
    for count, picture in enumerate(pictures, start=1):
        if count > MAX_PICTURES:
            message = f"A question may show at most {MAX_PICTURES} pictures."
        elif not picture.alt:
            message = (
                "Say what this picture shows, between its square brackets, for students who "
                "cannot see it."
            )
        elif re.search(r"\$|\{\{|`", picture.alt):
            message = "Describe a picture in plain words, with no maths, code or placeholder."
        else:
            continue
        yield Fault(picture.line, message, stops_loading=False)
