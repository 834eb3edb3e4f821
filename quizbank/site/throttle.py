"""Limits on how often something may be asked for, counted in each server process's memory."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponse

from quizbank.site.addresses import client_address
from quizbank.site.http import error_page, from_script, plain_text

View = TypeVar("View", bound=Callable[..., Any])

MOST_REMEMBERED = 20_000

# (limit, who) -> (turns left, when they were counted), with the longest idle first.
_buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
_lock = threading.Lock()


class RateLimit:
    """A token bucket for each asker: it holds `at_once` turns, or a minute's, refilled evenly."""

    def __init__(
        self, *, per_minute: int, at_once: int = 0, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.per_minute = per_minute
        self.at_once = at_once or per_minute
        self.clock = clock

    def allows(self, who: Hashable) -> bool:
        """Take a turn, if there is one. A refusal costs nothing."""
        with _lock:
            now = self.clock()
            turns, then = _buckets.pop((self, who), (self.at_once, now))
            turns = min(self.at_once, turns + (now - then) * self.per_minute / 60)
            allowed = turns >= 1
            _buckets[self, who] = (turns - 1 if allowed else turns, now)
            if len(_buckets) > MOST_REMEMBERED:
                _buckets.popitem(last=False)
        return allowed


def throttle(*, per_minute: int) -> Callable[[View], View]:
    """Limit a view by client address. Remember that a whole classroom may share one."""

    def decorate(view: View) -> View:
        limit = RateLimit(per_minute=per_minute)

        @wraps(view)
        def throttled(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if limit.allows(client_address(request)):
                return view(request, *args, **kwargs)
            return too_many(request, "Too many requests have come from your network.")

        return cast(View, throttled)

    return decorate


def too_many(request: HttpRequest, cause: str) -> HttpResponse:
    advice = f"{cause} Wait a minute, then try again."
    if from_script(request):
        response = plain_text(advice, 429)
    else:
        response = error_page(request, "Please wait a minute", advice, 429)
    response["Retry-After"] = "60"
    return response


def forget_all() -> None:
    with _lock:
        _buckets.clear()
