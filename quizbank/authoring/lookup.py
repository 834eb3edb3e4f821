"""Searching the reference of samplers, functions and figures."""

import re
from dataclasses import dataclass

from quizbank.engine.expressions import did_you_mean
from quizbank.engine.reference import Entry, entries

MOST_SHOWN = 40


@dataclass(frozen=True)
class Found:
    query: str
    group: str
    groups: list[str]
    entries: list[Entry]
    left_out: int = 0
    suggestion: str = ""


def look_up(query: str = "", group: str = "") -> Found:
    """The best matches in all groups; with no query, one whole group."""
    everything = entries()
    groups = list(dict.fromkeys(entry.group for entry in everything))
    group = group if group in groups else groups[0]
    query = query.strip()[:100]
    words = re.findall(r"\w+", query.lower())
    if not words:
        return Found(query, group, groups, [entry for entry in everything if entry.group == group])

    def mentions(text: str) -> bool:
        return all(word in text.lower() for word in words)

    def rank(entry: Entry) -> tuple[bool, ...]:
        return entry.name != "_".join(words), not mentions(entry.name), not mentions(entry.summary)

    matches = [e for e in everything if mentions(f"{e.signature} {e.group} {e.summary} {e.body}")]
    return Found(
        query,
        group,
        groups,
        sorted(matches, key=rank)[:MOST_SHOWN],
        left_out=max(0, len(matches) - MOST_SHOWN),
        suggestion="" if matches else did_you_mean(query, (entry.name for entry in everything)),
    )
