"""What all the steps of a term share.

A step is a method marked with `@step`. It does nothing if it has nothing to act on.
"""

from datetime import UTC, datetime, timedelta

from tests.sequences.model import BLANK, JUNK

SOLUTION, PRIVATE = "Worked out in full", "A private title"
SECOND = timedelta(seconds=1)


def step(weight):
    def register(method):
        method.weight = weight
        return method

    return register


def stamp(moment):
    return round(1000 * moment.timestamp())


def typed(work, part, answer):
    if answer in (BLANK, JUNK):
        return answer
    return str((work.base + answer) * (3 if part == "triple" else 1))


class Clock(datetime):
    """Stands in for the `datetime` from which Django reads the time."""

    moment = datetime(2026, 3, 2, 12, tzinfo=UTC)

    @classmethod
    def now(cls, tz=None):
        return cls.moment
