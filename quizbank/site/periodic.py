"""Jobs that run every so often beside requests, so that the site needs no worker process.

Every server process runs them, and so does `quizbank run_periodic`. So a job must be brief, and
safe to run twice at once. Nothing may depend on when it runs.
"""

import logging
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.db import close_old_connections

from quizbank.site.traffic import traffic

log = logging.getLogger(__name__)


@dataclass
class Job:
    work: Callable[[], object]
    seconds: float
    when_idle: bool
    due: float

    def run(self) -> bool:
        """Whether it has more to do at once."""
        try:
            return bool(self.work()) and self.when_idle
        finally:
            close_old_connections()


jobs: list[Job] = []


def schedule(work: Callable[[], object], *, seconds: float, when_idle: bool = False) -> None:
    """Call this from an app's `ready`.

    Work `when_idle` does one small piece a call, and returns True while more remains. It is called
    again and again, but only while no request is waiting or being answered.
    """
    jobs.append(Job(work, seconds, when_idle, time.monotonic() + seconds))


def start() -> None:
    """Run the jobs in this process from now on. Calling it again does nothing."""
    if settings.PERIODIC_WORK:
        _start_in(os.getpid())


@cache
def _start_in(_process: int) -> None:
    """Threads do not survive a fork."""
    for when_idle in (False, True):
        if own := [job for job in jobs if job.when_idle == when_idle]:
            threading.Thread(target=_run_for_ever, args=[own], name="periodic", daemon=True).start()


def _run_for_ever(own: list[Job]) -> None:
    while True:
        run_next(own)


def run_next(among: list[Job]) -> None:
    """Wait for the job that is due first, and run it."""
    job = min(among, key=lambda job: job.due)
    time.sleep(max(0, job.due - time.monotonic()))
    if job.when_idle:
        traffic.wait_for_lull()
    pause = job.seconds
    try:
        pause = 0 if job.run() else pause
    except Exception:
        log.exception("Periodic work failed and will be tried again")
    job.due = time.monotonic() + pause
