"""Requests wait in a lane for their cost, so that no crowd of one kind holds up another kind.

A request that waits holds no thread and no database connection, so a long line costs little.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from quizbank.site.costs import Cost
from quizbank.site.traffic import traffic

Request = tuple[Callable[[], None], Future[None]]

log = logging.getLogger(__name__)

# Threads that run at once only fight over the interpreter. So those of a lane take turns, and
# one passes another only when that has been slow.
PASSING_AFTER = 0.02  # seconds
THREADS = {
    Cost.SAVE: 2,
    Cost.HALL: 2,
    Cost.PASSWORD: 1,
    Cost.PRACTICE: 1,
    Cost.PAGE: 3,
    Cost.SLOW: 3,
    Cost.OUTSIDE: 4,
}
LONG = (Cost.SLOW, Cost.OUTSIDE)
MOST_WAITING = 4096  # in each lane
# Seconds for which a request gives way. With no limit, one stuck lane would stop them all.
FOR_SAVES = 1
FOR_THE_HALL = 0.25


class LaneFull(Exception):
    pass


class _Waiting:
    """One lane's requests, in lines that take turns."""

    def __init__(self) -> None:
        self.count = 0
        self._lines: dict[str, deque[Request]] = {}

    def add(self, line: str, request: Request) -> None:
        self._lines.setdefault(line, deque()).append(request)
        self.count += 1

    def take(self) -> Request:
        name = next(iter(self._lines))
        line = self._lines.pop(name)
        if len(line) > 1:
            self._lines[name] = line  # now the last
        self.count -= 1
        return line.popleft()


class Lanes:
    def __init__(self) -> None:
        self._threads = {
            cost: ThreadPoolExecutor(count, f"{cost.name.lower()} lane")
            for cost, count in THREADS.items()
        }
        self._waiting = {cost: _Waiting() for cost in Cost}
        self._turns = {cost: threading.Lock() for cost in Cost}
        self._lane_cleared = threading.Condition()

    def queue(self, cost: Cost, respond: Callable[[], None], line: str = "") -> Future[None]:
        """Have `respond` called when this request's turn comes."""
        answered: Future[None] = Future()
        answered.set_running_or_notify_cancel()  # a save is made even if its sender has gone
        with self._lane_cleared:
            if self._waiting[cost].count >= MOST_WAITING:
                raise LaneFull
            if cost not in LONG:  # or one long download would stop all the work done ahead
                traffic.enter()
            self._waiting[cost].add(line, (respond, answered))
        self._threads[cost].submit(self._serve_next, cost)
        return answered

    def _serve_next(self, cost: Cost) -> None:
        has_turn = self._turns[cost].acquire(timeout=PASSING_AFTER)
        respond, answered = self._take_next(cost)
        try:
            respond()
        except Exception:
            log.exception("A response could not be sent")
        if has_turn:
            self._turns[cost].release()
        answered.set_result(None)
        if cost not in LONG:
            traffic.leave()

    def _take_next(self, cost: Cost) -> Request:
        with self._lane_cleared:
            self.give_way(cost)
            if cost in (Cost.SAVE, Cost.HALL) and self._waiting[cost].count == 1:
                self._lane_cleared.notify_all()
            return self._waiting[cost].take()

    def give_way(self, cost: Cost) -> None:
        """Threads share the interpreter evenly, so on a full machine saves would fall behind."""
        saves, hall = self._waiting[Cost.SAVE], self._waiting[Cost.HALL]
        with self._lane_cleared:
            if cost not in (Cost.SAVE, Cost.HALL):
                self._lane_cleared.wait_for(lambda: not hall.count, FOR_THE_HALL)
            if cost is not Cost.SAVE:
                self._lane_cleared.wait_for(lambda: not saves.count, FOR_SAVES)
