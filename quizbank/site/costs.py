"""What a view declares about its cost, and when its request arrived.

The cost chooses the lane in which a request waits (`lanes.py`). A view that declares nothing is a
`PAGE`, so it can hold up other pages, but never a save or an exam hall.
"""

import re
from collections.abc import Callable
from datetime import datetime
from enum import Enum, auto
from functools import lru_cache
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import timezone

View = TypeVar("View", bound=Callable[..., Any])

ARRIVAL = "quizbank.arrival"  # in the WSGI environment
_ID = re.compile(r"(?<=/)[0-9]{1,18}(?=/)")


class Cost(Enum):
    SAVE = auto()  # a quiz's answers, and nothing else
    HALL = auto()  # what a whole class asks for at once: a start, a paper, a reading, the score
    PASSWORD = auto()  # hashes one, which takes 19 MiB
    PRACTICE = auto()  # draws or marks one question
    PAGE = auto()
    SLOW = auto()  # may take a third of a second or more
    OUTSIDE = auto()  # a sign-in that may wait for a provider or an LMS


def cost(usual: Cost, *, post: Cost | None = None) -> Callable[[View], View]:
    """Declare a view's cost, and that of a POST to it if that differs."""

    def declare(view: View) -> View:
        vars(view)["costs"] = (usual, post or usual)
        return view

    return declare


def cost_of(method: str, path: str) -> Cost:
    if path.startswith(settings.STATIC_URL):
        return Cost.HALL  # a paper cannot be used without its scripts
    return _declared(_without_ids(path))[method == "POST"]


def line_of(method: str, path: str) -> str:
    """Within a lane the views take turns, and so do the starts of different quizzes."""
    apart = method == "POST" and cost_of(method, path) is Cost.HALL
    return path if apart else _without_ids(path)


def _without_ids(path: str) -> str:
    return _ID.sub("1", path[:200])


@lru_cache(maxsize=1024)
def _declared(path: str) -> tuple[Cost, Cost]:
    try:
        view = resolve(path).func
    except Resolver404:
        view = None
    return getattr(view, "costs", (Cost.PAGE, Cost.PAGE))


def arrival(request: HttpRequest) -> datetime:
    """When the whole request had reached us. Judge deadlines by it, so a queue costs nothing."""
    return request.META.get(ARRIVAL) or timezone.now()
