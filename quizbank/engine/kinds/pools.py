"""Texts that are shown from a pool, and finding them again in a corrected version."""

import zlib
from collections.abc import Iterable, Sequence

from quizbank.engine.compiled import Passage
from quizbank.engine.expressions import Run
from quizbank.engine.faults import Rejection
from quizbank.engine.kinds.base import State
from quizbank.engine.values import Values

MAX_POOL = 40
MAX_SHOWN = 10

TELL_APART = "Reword one of them, or widen the ranges that they draw on."


def _fingerprint(text: Passage) -> int:
    return zlib.crc32(text.source.encode())


def showing(pool: Sequence[Passage], shown: list[int]) -> State:
    """What a record holds so that `find_again` can place the `shown` texts in another pool."""
    return {
        "shown": shown,
        "texts": [_fingerprint(pool[index]) for index in shown],
        "unshown": [_fingerprint(text) for at, text in enumerate(pool) if at not in shown],
    }


def find_again(pool: Sequence[Passage], stored: State) -> list[int] | None:
    """Each shown text's place in this pool: by its words, or if reworded by its old place."""
    texts = list(map(_fingerprint, pool))
    places: list[int | None] = []
    for old, text in zip(stored["shown"], stored["texts"], strict=True):
        same = [index for index, each in enumerate(texts) if each == text]
        places.append(old if old in same else same[0] if len(same) == 1 else None)
    if None not in places and len(set(places)) == len(places):
        return [place for place in places if place is not None]
    unmoved = all(new in (old, None) for old, new in zip(stored["shown"], places, strict=True))
    same_size = len(pool) == len(stored["texts"]) + len(stored["unshown"])
    reworded = (old for old, new in zip(stored["shown"], places, strict=True) if new is None)
    if unmoved and same_size and all(texts[old] not in stored["unshown"] for old in reworded):
        return list(stored["shown"])
    return None


def look_alike(texts: Iterable[Passage], what: str, values: Values, run: Run) -> Rejection | None:
    seen: dict[str, int] = {}
    for text in texts:
        html = values.inline(text, run)
        if html in seen:
            reason = f"this {what} looks the same as the one on line {seen[html]}"
            return Rejection(text.line, reason, TELL_APART)
        seen[html] = text.line
    return None
