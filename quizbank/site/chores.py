"""Small periodic jobs, run between requests so that the site needs no worker process.

Every server process runs them, so a chore must be brief and safe to run twice at once.
"""

import logging
import time
from collections.abc import Callable

from django.db import close_old_connections

Chore = Callable[[], object]

log = logging.getLogger(__name__)
_interval: dict[Chore, float] = {}
_due: dict[Chore, float] = {}


def schedule(chore: Chore, *, seconds: float) -> None:
    """Call this from an app's `ready`."""
    _interval[chore] = seconds
    _due[chore] = time.monotonic() + seconds


def run_due(**_: object) -> None:
    now = time.monotonic()
    for chore, due in _due.items():
        if due <= now:
            _due[chore] = now + _interval[chore]
            try:
                chore()
            except Exception:
                log.exception("A chore failed and will be tried again")
            close_old_connections()
