"""Sending what is due. Each destination has a thread of its own, so a hung one delays no other.

A message is marked as sent after it has gone, so a crash can repeat one but never lose one.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime, timedelta

from django.db import close_old_connections, connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from quizbank.outbox.kinds import Delayed, Deliver, Rejected, Unavailable, Unwanted, kinds
from quizbank.outbox.models import Destination, Message, State

Clock = Callable[[], datetime]

LEASE = timedelta(minutes=3)  # after a crash, another sender takes over this much later
FIRST_PAUSE = timedelta(seconds=30)  # each kind of pause doubles, up to its longest
LONGEST_REST = timedelta(minutes=10)
LONGEST_DELAY = timedelta(hours=1)
AFTER_A_REFUSAL = timedelta(minutes=10)
MOST_REFUSALS = 5
KEPT = timedelta(days=90)
OUR_FAULT = "It could not be written. The site's log says why."

log = logging.getLogger(__name__)


def send_in_background() -> list[threading.Thread]:
    """A command waits for these threads before it exits, and a server does not."""
    senders = [
        threading.Thread(target=_send_and_close, args=[name], name="outbox")
        for name in _ready(timezone.now())
    ]
    for sender in senders:
        sender.start()
    return senders


def _send_and_close(name: str) -> None:
    try:
        send_to(name)
    except Exception:
        log.exception("The outbox failed and will try again")
    finally:
        connection.close()


def send_due(clock: Clock = timezone.now) -> int:
    """Send on this thread. Returns how many went."""
    return sum(send_to(name, clock) for name in _ready(clock()))


def send_to(name: str, clock: Clock = timezone.now) -> int:
    """Send until nothing is due or the destination fails. Returns how many went."""
    destination = Destination.objects.filter(name=name)
    if not destination.filter(_is_free(clock())).update(busy_until=clock() + LEASE):
        return 0
    sent = 0
    try:
        with ExitStack() as stack:
            couriers: dict[str, Deliver] = {}

            def deliver(message: Message, now: datetime) -> None:
                if message.kind not in couriers:
                    couriers[message.kind] = stack.enter_context(kinds[message.kind].connect(name))
                couriers[message.kind](message, now)

            waiting = Message.objects.filter(destination=name).order_by("-urgent", "due_at", "pk")
            while message := _due(waiting, clock()).first():
                went = _send(message, deliver, clock)
                sent += went
                well = {"failures": 0, "problem": ""} if went else {}
                destination.update(busy_until=clock() + LEASE, **well)
    except Unavailable as trouble:
        log.error("Messages for %s are waiting. %s", name, trouble)
        rest = _doubled(FIRST_PAUSE, destination.get().failures, LONGEST_REST)
        destination.update(
            busy_until=clock() + rest, failures=F("failures") + 1, problem=str(trouble)
        )
    else:
        destination.update(busy_until=None, failures=0, problem="")
    return sent


def _send(message: Message, deliver: Deliver, clock: Clock) -> bool:
    # If it is queued again meanwhile, the new one still has to go.
    stored = Message.objects.filter(pk=message.pk, queued_at=message.queued_at)
    try:
        if clock() - message.queued_at > kinds[message.kind].lifetime:
            stored.update(state=State.FAILED, problem=message.why or "It waited too long.")
            return False
        deliver(message, clock())
    except Unwanted:
        stored.delete()
    except Unavailable:
        stored.update(due_at=clock())  # to the back, in case this one is the cause
        raise
    except Delayed as trouble:
        pause = _doubled(FIRST_PAUSE, message.delays, LONGEST_DELAY)
        stored.update(due_at=clock() + pause, delays=message.delays + 1, problem=str(trouble))
    except Exception as error:
        foreseen = isinstance(error, Rejected)
        problem = str(error) if foreseen else OUR_FAULT
        log.warning("Message %d did not go. %s", message.pk, problem, exc_info=not foreseen)
        stored.update(
            state=State.WAITING if message.refusals + 1 < MOST_REFUSALS else State.FAILED,
            due_at=clock() + AFTER_A_REFUSAL * 2**message.refusals,
            refusals=message.refusals + 1,
            problem=problem,
        )
    else:
        stored.update(state=State.SENT, sent_at=clock(), problem="", inbox=message.inbox)
        return True
    return False


def let_go_of_database() -> None:
    """Call this before waiting for another server, which must not use up PostgreSQL's pool."""
    if not connection.in_atomic_block:
        close_old_connections()


def end_rest(name: str) -> None:
    """Someone thinks that a destination which was failing is well again."""
    Destination.objects.filter(name=name, failures__gt=0).update(busy_until=None)


def try_again(name: str, now: datetime) -> int:
    """Make all that has not gone to this destination due now. Returns how many that is."""
    end_rest(name)
    unsent = Message.objects.filter(destination=name).exclude(state=State.SENT)
    unsent.filter(state=State.FAILED).update(queued_at=now)
    return unsent.update(state=State.WAITING, due_at=now, delays=0, refusals=0)


def forget_old(now: datetime | None = None) -> None:
    now = now or timezone.now()
    Message.objects.filter(queued_at__lt=now - KEPT).delete()
    Message.objects.filter(inbox__gt="", sent_at__lt=now - timedelta(days=1)).update(inbox="")


def _ready(now: datetime) -> list[str]:
    has_work = Exists(_due(Message.objects.filter(destination=OuterRef("pk")), now))
    return list(Destination.objects.filter(_is_free(now), has_work).values_list("name", flat=True))


def _is_free(now: datetime) -> Q:
    return Q(busy_until=None) | Q(busy_until__lte=now)


def _due(messages: QuerySet[Message], now: datetime) -> QuerySet[Message]:
    return messages.filter(state=State.WAITING, due_at__lte=now)


def _doubled(first: timedelta, times: int, longest: timedelta) -> timedelta:
    return min(first * (1 << min(times, 20)), longest)
