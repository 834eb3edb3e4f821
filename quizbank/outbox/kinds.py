"""A kind of message, as the app that sends it declares it, and what can go wrong with one."""

from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from quizbank.outbox.models import Destination, Message
from quizbank.site.batching import batched

Deliver = Callable[[Message, datetime], None]  # the message, and the time now

KEYS_A_QUERY = 500


class Trouble(Exception):
    """Its text is logged and shown to the sender, so it is a sentence that names nobody."""


class Unavailable(Trouble):
    """The destination takes nothing now. All its messages wait, and none is blamed."""


class Delayed(Trouble):
    """This message cannot go yet. It is tried again until its kind's lifetime is over."""


class Rejected(Trouble):
    """The destination will not have this message. It fails after a few more tries."""


class Unwanted(Exception):
    """What the message was about has gone, so it is dropped."""


@dataclass(frozen=True)
class Kind:
    """`connect` takes a destination's name, and gives a function that delivers one message.

    Either may raise the exceptions above. Both must time out within a minute.
    """

    name: str
    label: str  # for the administrator, in the plural
    connect: Callable[[str], AbstractContextManager[Deliver]]
    lifetime: timedelta = timedelta(days=30)
    urgent: bool = False  # someone is waiting for it, so it passes a whole class's messages

    def __post_init__(self) -> None:
        """Import the kind's module in the app's `ready`, so that every process knows it."""
        kinds[self.name] = self

    def queue_for(
        self, destination: str, keys: Iterable[str], now: datetime, **details: Any
    ) -> None:
        """Queue a message about each key, in place of any earlier one, in your transaction."""
        fresh = {"destination_id": destination, "details": details, "urgent": self.urgent}
        messages = [
            Message(kind=self.name, about=key, queued_at=now, due_at=now, **fresh)
            for key in dict.fromkeys(keys)
        ]
        if not messages:
            return
        Destination.objects.bulk_create([Destination(name=destination)], ignore_conflicts=True)
        Message.objects.bulk_create(
            messages,
            update_conflicts=True,
            unique_fields=["kind", "about"],
            update_fields=_REPLACED,
            batch_size=KEYS_A_QUERY,
        )

    def messages(self, keys: Collection[str]) -> dict[str, Message]:
        """The latest message about each key that has one."""
        own = Message.objects.filter(kind=self.name).select_related("destination")
        return {
            message.about: message
            for batch in batched(keys, KEYS_A_QUERY)
            for message in own.filter(about__in=batch)
        }


kinds: dict[str, Kind] = {}
_REPLACED = [
    field.name for field in Message._meta.fields if field.name not in ("id", "kind", "about")
]
