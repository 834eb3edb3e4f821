"""Small periodic jobs, run beside requests so that the site needs no worker process.

Every server process runs them, so a chore must be brief and safe to run twice at once.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable

from django.db import close_old_connections

Chore = Callable[[], object]

log = logging.getLogger(__name__)
_interval: dict[Chore, float] = {}
_due: dict[Chore, float] = {}
_lock = threading.Lock()


def schedule(chore: Chore, *, seconds: float) -> None:
    """Call this from an app's `ready`."""
    _interval[chore] = seconds
    _due[chore] = time.monotonic() + seconds


def take_due() -> list[Chore]:
    """The chores whose time has come. None is due again until it has been run."""
    now = time.monotonic()
    with _lock:
        due = [chore for chore, moment in _due.items() if moment <= now]
        _due.update(dict.fromkeys(due, math.inf))
    return due


def run(due: Iterable[Chore]) -> None:
    for chore in due:
        try:
            chore()
        except Exception:
            log.exception("A chore failed and will be tried again")
        _due[chore] = time.monotonic() + _interval[chore]
        close_old_connections()
