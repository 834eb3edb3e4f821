"""Mastery and the share of right answers over time, for one student or a class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from quizbank.bank.models import Topic
from quizbank.dashboards import totals
from quizbank.dashboards.charts import Trend
from quizbank.dashboards.facts import Facts


@dataclass(frozen=True, slots=True)
class History:
    """A row for each period and a column for each topic. A topic not started counts as 0."""

    periods: Sequence[totals.Period]
    topics: Sequence[Topic]
    mastery: NDArray
    tally: totals.Tally
    averaged: NDArray  # which topics make up the overall mastery
    topics_shown: Sequence[Topic]

    @classmethod
    def of(
        cls,
        whole: Facts,
        chosen: Facts,
        topics: Sequence[Topic],
        periods: Sequence[totals.Period],
        taught: NDArray | None = None,
    ) -> "History":
        """Mastery follows from the `whole` of the answers. Only those `chosen` are counted."""
        ids = [topic.pk for topic in topics]
        scores = totals.mastery_over(whole, ids, periods)
        mastery = np.nansum(scores, axis=1) / whole.students
        tally = totals.by_period(chosen, ids, periods)
        common = totals.in_common(scores[-1], taught)
        shown = [topics[at] for at in totals.leading(common, scores[-1], tally)]
        return cls(periods, topics, mastery, tally, common, shown)

    @property
    def topics_averaged(self) -> int:
        return int(self.averaged.sum())

    def overall(self, link: Callable[..., str] | None = None) -> Trend:
        mastery = self.mastery[:, self.averaged].sum(axis=1) / max(self.topics_averaged, 1)
        urls = self._urls(link) if link else []
        return Trend.of("Overall", self.periods, mastery, self.tally.summed(1), urls)

    def in_topic(
        self, topic: Topic, link: Callable[..., str] | None = None, url: str = ""
    ) -> Trend:
        at = self.topics.index(topic)
        tally = totals.Tally(self.tally.answers[:, at], self.tally.right[:, at])
        urls = self._urls(link, topic=topic.pk) if link else []
        return Trend.of(topic.title, self.periods, self.mastery[:, at], tally, urls, url)

    def _urls(self, link: Callable[..., str], **narrower: int) -> list[str]:
        return [link(since=each.first, until=each.last, **narrower) for each in self.periods]
