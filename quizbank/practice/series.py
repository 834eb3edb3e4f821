"""A series of questions on the practice page, such as homework or the day's session.

A higher app subclasses `Series` and calls `register` when it is ready. A form then posts the
series' `name` as `series` to `practice:next`, with a `place` to open that question rather than the
first that is still to do. Each variant stores its series and its place, and nothing else is kept.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from random import Random

from django.db.models import QuerySet
from django.http import Http404

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.site.http import whole_number


@dataclass(frozen=True, slots=True)
class Ask:
    """What to draw."""

    version_id: int
    reason: str = ""  # a `grading.mastery.Reason`
    only: str | None = None  # a part to serve alone
    course_id: int | None = None


class Series(ABC):
    """One student's run through `length` places, which are numbered from 1."""

    kind: str  # as registered
    heading: str
    url: str  # its own page, where it ends
    length: int
    allows_easier = False  # whether a missed place may be done again by an easier question

    def __init__(self, student: User, key: int) -> None:
        self.student = student
        self.key = key

    @abstractmethod
    def ask(self, place: int, now: datetime, rng: Random) -> Ask:
        """The question for a place. `Refused` sends the student to `url` with its reason."""

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.key}"

    @property
    def places(self) -> range:
        return range(1, self.length + 1)

    @property
    def variants(self) -> QuerySet[ServedVariant]:
        return ServedVariant.objects.filter(series=self.name, student=self.student.pk)

    @cached_property
    def done(self) -> Collection[int]:
        """The places that Next passes over."""
        return set(self.variants.filter(finished=True).values_list("place", flat=True))

    def note(self, served: ServedVariant) -> str:
        """A plain sentence to show above the question."""
        return ""

    def place_after(self, place: int) -> int | None:
        return next((each for each in self.places[place:] if each not in self.done), None)

    def unfinished_at(self, place: int) -> ServedVariant | None:
        """Coming back to a place resumes it, so that leaving gives no fresh tries."""
        latest = self.variants.filter(place=place).order_by("-pk").first()
        return None if latest is None or latest.finished else latest


Opener = Callable[[User, int], Series | None]
_openers: dict[str, Opener] = {}


def register(kind: str, opener: Opener) -> None:
    """`opener(student, key)` gives None if there is no such series for that student."""
    _openers[kind] = opener


def find_series(student: User, name: str | None) -> Series | None:
    kind, _, key = (name or "").partition(":")
    return _openers[kind](student, whole_number(key)) if kind in _openers else None


def series_or_404(student: User, name: str) -> Series:
    if (series := find_series(student, name)) is None:
        raise Http404
    return series
