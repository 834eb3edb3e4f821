from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from quizbank.site.refusal import Refused


@contextmanager
def reporting_refusal(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and the next page says why."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
