from django.db import models
from django.db.models import Q


class Destination(models.Model):
    """A server that we send to. One thread of one process serves it at a time."""

    name = models.CharField(max_length=255, primary_key=True)
    busy_until = models.DateTimeField(null=True)  # a sender has it, or it is resting after trouble
    failures = models.PositiveIntegerField(default=0)  # in a row
    problem = models.TextField(default="")


class State(models.TextChoices):
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"


class Message(models.Model):
    """What to send, not its words: those are written when it goes, so no address is kept here."""

    kind = models.CharField(max_length=40)
    about = models.CharField(max_length=255)  # the kind's own key, which may be a secret
    details = models.JSONField(default=dict)
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="messages")
    urgent = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    queued_at = models.DateTimeField()
    due_at = models.DateTimeField()
    sent_at = models.DateTimeField(null=True)
    delays = models.PositiveIntegerField(default=0)
    refusals = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(default="")
    inbox = models.CharField(max_length=64, default="")  # a keyed hash, while a limit counts it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "about"], name="one_message")]
        indexes = [
            models.Index(
                fields=["destination", "-urgent", "due_at"],
                condition=Q(state=State.WAITING),
                name="messages_waiting",
            ),
            models.Index(fields=["inbox"], name="messages_by_inbox"),
        ]

    @property
    def why(self) -> str:
        """Why it has not gone, for its sender's page. Empty if nothing has gone wrong."""
        if self.state == State.WAITING:
            return self.destination.problem or self.problem
        return self.problem
