"""Chart geometry, in percentages. The labels are HTML, so they stay legible at any width."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from quizbank.dashboards.statistics import FEWEST_FOR_A_MEAN
from quizbank.dashboards.totals import Period, Tally


def known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


@dataclass(frozen=True, slots=True)
class Point:
    period: Period
    mastery: float
    answers: int
    share: float | None  # of the answers that were right
    url: str = ""


@dataclass(frozen=True, slots=True)
class Trend:
    """The context of templates/dashboards/trend.html."""

    title: str
    points: Sequence[Point]
    url: str = ""

    @classmethod
    def of(
        cls,
        title: str,
        periods: Sequence[Period],
        mastery: Iterable[float],
        tally: Tally,
        urls: Sequence[str] = (),
        url: str = "",
    ) -> "Trend":
        columns = (mastery, tally.answers.tolist(), map(known, tally.share))
        rows = zip(periods, *columns, urls or [""] * len(periods), strict=True)
        return cls(title, [Point(*row) for row in rows], url)

    @property
    def last(self) -> Point:
        return self.points[-1]

    @property
    def middle(self) -> Point | None:
        """The point that lies under the axis's middle label, if one does."""
        count = len(self.points)
        return self.points[count // 2] if count > 2 and count % 2 else None

    @property
    def mastery_line(self) -> str:
        return _path([point.mastery for point in self.points], joined=True)

    @property
    def mastery_dots(self) -> str:
        return _path([point.mastery for point in self.points], joined=False)

    @property
    def share_line(self) -> str:
        return _path(self._shares, joined=True)

    @property
    def share_dots(self) -> str:
        return _path(self._shares, joined=False)

    @property
    def _shares(self) -> list[float | None]:
        """A share of very few answers is noise, so only the table gives it, beside its count."""
        return [each.share if each.answers >= FEWEST_FOR_A_MEAN else None for each in self.points]


def _path(shares: Sequence[float | None], *, joined: bool) -> str:
    """A gap in the values is a gap in the line. A step of no length draws as a dot."""
    steps = []
    pen_down = False
    for place, share in enumerate(shares):
        if share is not None:
            across = 100 * place / (len(shares) - 1) if len(shares) > 1 else 50
            steps.append(f"{'L' if pen_down else 'M'}{across:.1f} {100 - 100 * share:.1f}h0")
        pen_down = joined and share is not None
    return "".join(steps)
