"""What a server process remembers between requests. Any of it can be forgotten at any time."""

import functools
import time
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")

_fresh: list["Fresh"] = []


class Fresh(Generic[T]):
    """Calls `load` at most once in `seconds`: that is how soon other servers see a change."""

    def __init__(self, load: Callable[[], T], seconds: float) -> None:
        self._load = load
        self._seconds = seconds
        self._held: tuple[float, T] | None = None
        _fresh.append(self)

    def __call__(self) -> T:
        held = self._held
        if held is None or held[0] <= time.monotonic():
            held = self._held = (time.monotonic() + self._seconds, self._load())
        return held[1]

    def forget(self) -> None:
        self._held = None


def fresh_for(seconds: float) -> Callable[[Callable[[], T]], Fresh[T]]:
    return functools.partial(Fresh, seconds=seconds)


def forget_all() -> None:
    """Call this after a change, so that this process at least shows it at once."""
    for memo in _fresh:
        memo.forget()
