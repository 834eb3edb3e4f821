import pytest

FIRST_RELEASE_THEN_THIS = """
from datetime import timedelta
from django.core import mail
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from quizbank.outbox.models import Message
from quizbank.outbox.sending import send_due

old = MigrationExecutor(connection).migrate([("exchange", "0001_initial")]).apps
course, now = old.get_model("courses", "Course").objects.create(name="ML"), timezone.now()
for name, state in {
    "waiting": {"mail_due_at": now, "mail_tries": 2},
    "sent": {"mailed_at": now, "mail_tries": 1},
    "failed": {"mail_tries": 5},
    "unmailed": {},
}.items():
    old.get_model("exchange", "Invitation").objects.create(
        course=course, email=f"{name}@example.org", name=name, token=name,
        site_url="https://example.org", expires_at=now + timedelta(days=9), **state,
    )
call_command("migrate", verbosity=0)
print(sorted(Message.objects.values_list("about", "state")))
send_due()
print([(each.to, "/waiting/" in each.body) for each in mail.outbox])
"""


@pytest.mark.own_site
def test_mail_that_the_first_release_queued_is_sent(quizbank):
    mail = {"EMAIL_URL": "memorymail://", "QUIZBANK_FROM_EMAIL": "q@example.org"}
    said = quizbank("shell", "--no-imports", "-c", FIRST_RELEASE_THEN_THIS, **mail)
    assert said.splitlines() == [
        "[('failed', 'failed'), ('sent', 'sent'), ('waiting', 'waiting')]",
        "[(['waiting@example.org'], True)]",
    ]
