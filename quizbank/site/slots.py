"""Named places on a page that higher apps fill, so that the page's own app need not know them.

A page says `{% slot "course-overview" course=course %}`. A higher app has a module `slot_fillers`,
whose functions take those arguments and return the context for their own template.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

Context = dict[str, Any] | None  # None: there is nothing to show
Function = TypeVar("Function", bound=Callable[..., Context])


@dataclass(frozen=True, slots=True)
class Filler:
    position: int
    template: str
    context: Callable[..., Context]


_fillers: dict[str, list[Filler]] = defaultdict(list)


def fills(slot: str, template: str, *, position: int = 50) -> Callable[[Function], Function]:
    """Show this template in the slot. Lower positions come first."""

    def register(context: Function) -> Function:
        _fillers[slot].append(Filler(position, template, context))
        _fillers[slot].sort(key=lambda filler: filler.position)
        return context

    return register


def filled(slot: str, request: HttpRequest | None = None, /, **arguments: object) -> SafeString:
    pieces = [
        render_to_string(filler.template, context, request)
        for filler in _fillers.get(slot, ())
        if (context := filler.context(**arguments)) is not None
    ]
    return SafeString("".join(pieces))
