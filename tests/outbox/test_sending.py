import threading
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from quizbank.outbox import kinds, sending
from quizbank.outbox.mail import Letter, Mail
from quizbank.outbox.models import Destination, Message
from tests.support.cast import signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]

NOW = timezone.now()
CLASS = ["asha@example.org", "bo@example.org", "chen@example.org"]
FORGOTTEN = reverse("accounts:forgotten-password")
OUTBOX = reverse("operations:outbox")


@pytest.fixture(autouse=True)
def _own_kinds():
    declared = dict(kinds.kinds)
    yield
    kinds.kinds.clear()
    kinds.kinds.update(declared)


@pytest.fixture
def notice(smtp):
    mail = Mail("notice", "Notices", lambda message, _: Letter(message.about, "Hello", "Zoë"))
    mail.queue(CLASS, NOW)
    return mail


def grades(deliver):
    return kinds.Kind("grade", "Grades", lambda _: nullcontext(lambda m, _: deliver(m)))


def send(**later):
    return sending.send_due(lambda: NOW + timedelta(**later))


def states():
    return list(Message.objects.order_by("about").values_list("state", flat=True))


def test_mail_goes_once_over_one_secure_connection(smtp, notice):
    assert (send(), send(days=1)) == (3, 0)
    assert (smtp.recipients, smtp.sign_ins) == (CLASS, 1)
    assert smtp.received[0]["From"].addresses[0].display_name == "Quizbank, CS Dept"
    assert smtp.received[0].get_content().strip() == "Zoë"


@pytest.mark.parametrize(
    ("refused", "said"),
    [
        ({"q@example.org": "550 daily quota exceeded"}, "the site's own address (code 550)"),
        (dict.fromkeys(CLASS, "451 try later"), "will not take it yet (code 451)"),
        (dict.fromkeys(CLASS, "421 closing"), "will not take it yet (code 421)"),
        ({"DATA": "550 5.4.5 daily limit"}, "will not take it yet (code 550)"),
    ],
)
def test_a_quota_or_a_passing_refusal_loses_nobody(smtp, notice, refused, said):
    smtp.refuses = refused
    assert [send(days=day) for day in range(7)] == [0] * 7
    assert all(said in message.why for message in notice.messages(CLASS).values())
    smtp.refuses = {}
    assert send(days=7) == 3
    assert not any(message.why for message in notice.messages(CLASS).values())


def test_a_refused_address_holds_up_nobody_and_is_given_up_unnamed(smtp, notice, caplog):
    smtp.refuses[CLASS[0]] = f"550 <{CLASS[0]}> is unknown"
    assert [send(days=day) for day in range(4)] == [2, 0, 0, 0]
    assert states() == ["waiting", "sent", "sent"]
    send(days=4)
    assert states() == ["failed", "sent", "sent"]
    ours = [record for record in caplog.records if record.name.startswith("quizbank")]
    assert len(ours) == 5
    assert not any(record.exc_info or "asha" in record.getMessage() for record in ours)


def test_a_server_that_hangs_is_timed_out_and_rested(smtp, notice, settings):
    smtp.hangs, settings.EMAIL_TIMEOUT = True, 0.3
    assert send() == 0
    assert "could not be reached" in Destination.objects.get().problem
    smtp.hangs, settings.EMAIL_TIMEOUT = False, 30
    assert (send(seconds=29), send(seconds=30)) == (0, 3)


def test_a_certificate_that_is_not_trusted_gets_no_password(smtp, notice, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert (send(), smtp.sign_ins, states()) == (0, 0, ["waiting"] * 3)


@pytest.mark.django_db(transaction=True)
def test_a_hung_mail_server_holds_up_no_request_and_no_other_destination(smtp, client, student):
    smtp.hangs, graded = True, threading.Event()
    assert client.post(FORGOTTEN, {"email": student.email}).status_code == 200
    assert not smtp.hanging.is_set()
    senders = sending.send_in_background()
    assert smtp.hanging.wait(30)
    grades(lambda _: graded.set()).queue_for("lms.example.org", ["1"], NOW)
    senders += sending.send_in_background()
    assert graded.wait(10)
    assert (len(senders), smtp.received) == (2, [])
    smtp.released.set()
    for sender in senders:
        sender.join()
    assert smtp.recipients == [student.email]


def test_a_password_link_passes_a_whole_class(smtp, notice, client, student):
    client.post(FORGOTTEN, {"email": student.email})
    sending.send_due()
    assert smtp.recipients == [student.email, *CLASS]


def test_a_grade_that_changes_while_it_is_being_sent_goes_again():
    sent = []

    def deliver(message):
        sent.append(message.details["score"])
        if sent == [3]:
            kind.queue_for("lms", ["1"], NOW + timedelta(seconds=1), score=4)

    kind = grades(deliver)
    kind.queue_for("lms", ["1"], NOW, score=2)
    kind.queue_for("lms", ["1"], NOW, score=3)
    send(seconds=2)
    assert (sent, states()) == ([3, 4], ["sent"])


def test_after_a_crash_another_sender_takes_over():
    def crash(_):
        raise SystemExit

    grades(crash).queue_for("lms", ["1"], NOW)
    with pytest.raises(SystemExit):
        send()
    grades(lambda _: None)
    assert (send(minutes=2), send(minutes=3)) == (0, 1)


def test_a_fault_in_one_message_stops_no_other(caplog):
    grades(lambda message: 1 / int(message.about)).queue_for("lms", ["0", "1"], NOW)
    assert (send(), states()) == (1, ["waiting", "sent"])
    assert "ZeroDivisionError" in caplog.text


def test_what_has_waited_too_long_fails_and_is_forgotten_in_the_end():
    grades(lambda _: None).queue_for("lms", ["1"], NOW)
    assert (send(days=31), states()) == (0, ["failed"])
    sending.forget_old(NOW + timedelta(days=91))
    assert not states()


def test_the_administrator_sees_the_trouble_and_tries_again(smtp, notice, administrator, client):
    smtp.password, browser = b"another", signed_in(administrator)
    sending.send_due()
    assert "Some could not be sent" in browser.get(reverse("accounts:account")).text
    assert "cannot send mail just now" in client.post(FORGOTTEN, {"email": CLASS[0]}).text
    page = browser.get(OUTBOX).text
    assert "refused the user name or password" in page
    assert "0 sent, 3 waiting, 0 failed" in page
    smtp.password = b"p@ss"
    browser.post(OUTBOX, {"destination": "the mail server"})
    assert sending.send_due() == 3
    assert "3 sent, 0 waiting" in browser.get(OUTBOX).text
