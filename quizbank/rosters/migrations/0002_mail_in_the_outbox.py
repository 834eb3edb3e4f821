from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import Q
from django.utils import timezone


def move_mail(apps: StateApps, _editor: object) -> None:
    mailed = apps.get_model("rosters", "Invitation").objects.filter(
        Q(mail_due_at__isnull=False) | Q(mailed_at__isnull=False) | Q(mail_tries__gt=0)
    )
    if not mailed.exists():
        return
    server = apps.get_model("outbox", "Destination").objects.create(name="the mail server")
    message, now = apps.get_model("outbox", "Message"), timezone.now()
    message.objects.bulk_create(
        message(
            kind="invitation",
            about=each.token,
            destination=server,
            state="sent" if each.mailed_at else "waiting" if each.mail_due_at else "failed",
            queued_at=each.mailed_at or now,
            due_at=each.mail_due_at or now,
            sent_at=each.mailed_at,
            problem="" if each.mailed_at or each.mail_due_at else "The mail server refused it.",
        )
        for each in mailed.filter(taken_by=None, revoked=False)
    )


class Migration(migrations.Migration):
    dependencies = [("rosters", "0001_take_over"), ("outbox", "0001_initial")]

    operations = [
        migrations.RunPython(move_mail),
        migrations.DeleteModel("SentMail"),
        migrations.RemoveIndex("invitation", "mail_queue"),
        migrations.RemoveField("invitation", "mail_due_at"),
        migrations.RemoveField("invitation", "mail_tries"),
        migrations.RemoveField("invitation", "mailed_at"),
    ]
