from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone


class Clock:
    """It ticks a second at each reading, from a Monday morning."""

    def __init__(self):
        self.at = datetime(2031, 3, 3, 8, tzinfo=UTC)

    def now(self):
        self.at += timedelta(seconds=1)
        return self.at

    def move(self, **span):
        self.at += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", clock.now)
    return clock
