from types import SimpleNamespace

import pytest
from django.utils import timezone

from tests.quizzes.sitting import NOON


@pytest.fixture
def clock(monkeypatch):
    """The site's time is `clock.now`, which starts at NOON."""
    clock = SimpleNamespace(now=NOON)
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
