"""Who may sign up, and what a mail server changes."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from quizbank.accounts.environment import sign_up_domains
from quizbank.accounts.links import PROOF, reset_path
from quizbank.accounts.models import PendingSignUp, User
from quizbank.accounts.pruning import prune
from quizbank.courses import enrolment
from quizbank.outbox.sending import send_due
from quizbank.site.environment import SettingError
from tests.accounts.test_passwords import NEW, use_link
from tests.courses.test_staff import invite
from tests.support.cast import PASSWORD, signed_in
from tests.support.rosters import put_on_roster

ASHA = "asha@uni.example"


@pytest.fixture
def last_link(db, settings, mailoutbox):
    settings.EMAIL_ENABLED = True

    def read():
        send_due()
        return re.search(r"http://testserver(\S+)", mailoutbox[-1].body)[1]

    return read


def sign_up(client, email=ASHA, **more):
    form = {"name": "Asha", "email": email, "password": PASSWORD}
    return client.post("/account/sign-up/", form | more)


def is_proved(user):
    return User.objects.get(pk=user.pk).email_proved


def test_with_no_mail_server_an_account_is_made_at_once_and_unproved(client, db):
    sign_up(client)
    assert (get_user(client).email, get_user(client).email_proved) == (ASHA, False)


def test_with_one_the_account_is_made_by_its_link(client, last_link):
    sign_up(client, next="/courses/")
    link = last_link()
    Client().get(link)  # a mail scanner
    assert not User.objects.exists()
    assert client.get(link).url == "/courses/"
    assert is_proved(get_user(client))
    assert get_user(client).check_password(PASSWORD)
    assert client.get(link).status_code == 404


def test_a_strangers_password_never_opens_the_account_of_whoever_follows_the_link(last_link):
    sign_up(Client())
    form = {"name": "The real one", "email": "other@example.org", "password": NEW}
    Client().post(last_link(), form)
    user = User.objects.get()
    assert (user.email, user.name, user.check_password(NEW)) == (ASHA, "The real one", True)


def test_the_form_does_not_say_who_has_an_account(last_link, student, mailoutbox):
    def shown(email):
        response = sign_up(Client(), email)
        return response.status_code, response.text.replace(email, ""), sorted(response.cookies)

    assert shown(ASHA) == shown(student.email)
    assert last_link() == "/account/password/forgotten/"
    assert "already has an account" in mailoutbox[-1].body
    assert (
        Client().get(f"/account/sign-up/{PendingSignUp.objects.last().token}/").status_code == 404
    )


def test_nobody_is_flooded_and_an_abandoned_sign_up_is_forgotten(last_link, mailoutbox):
    for _ in range(7):
        sign_up(Client())
    link = last_link()
    assert len(mailoutbox) == 5
    PendingSignUp.objects.update(made_at=timezone.now() - timedelta(hours=25))
    assert Client().get(link).status_code == 404
    prune()
    assert not PendingSignUp.objects.exists()


def test_someone_paused_by_anothers_guessing_gets_in_by_a_link(client, last_link, student):
    for _ in range(10):
        paused = client.post("/account/sign-in/", {"username": student.email, "password": "no"})
    assert "Email me a sign-in link" in paused.text
    client.post("/account/link/", {"email": student.email, "next": "/courses/"})
    link = last_link()
    client.get(link)
    assert get_user(client).is_anonymous
    assert client.post(link).url == "/courses/"
    assert get_user(client) == student
    assert Client().post(link).status_code == 404


def test_an_older_account_proves_its_address_while_signed_in(last_link, student, classmate):
    client = signed_in(student)
    client.post("/account/prove/")
    link = last_link()
    Client().post(link)
    signed_in(classmate).post(link)
    Client().post(PROOF.path(student).replace("/prove/", "/link/"))
    assert (is_proved(student), is_proved(classmate)) == (False, False)
    signed_in(student).post(link)
    assert is_proved(student)
    call_command("set_email", student.email, "moved@example.org")
    client.post(link)
    assert not is_proved(student)


def test_only_a_mailed_reset_proves_an_address_and_it_shuts_a_stranger_out(last_link, student):
    student.identities.create(issuer="https://a.example", subject="1", joined_at=timezone.now())
    use_link(reset_path(student))
    assert (is_proved(student), student.identities.count()) == (False, 1)
    Client().post("/account/password/forgotten/", {"email": student.email})
    use_link(last_link())
    assert (is_proved(student), student.identities.count()) == (True, 0)


@pytest.mark.parametrize(
    ("domains", "email", "made"),
    [
        ([], ASHA, False),
        (["uni.example"], ASHA.upper(), True),
        (["uni.example"], "asha@notuni.example", False),
        (["uni.example"], "uni.example@example.org", False),
    ],
)
def test_sign_up_can_be_closed_or_limited(client, db, settings, domains, email, made):
    settings.SIGN_UP_DOMAINS = domains
    response = sign_up(client, email)
    assert User.objects.exists() is made
    assert made or "invitation" in response.text


def test_an_invitation_admits_its_address_regardless(last_link, settings, course):
    settings.SIGN_UP_DOMAINS = []
    [line] = put_on_roster(course, [(ASHA, "")])
    assert sign_up(Client(), "other@example.org", next=line.link).status_code == 200
    assert sign_up(Client(), next="/invitation/guessed/").status_code == 403
    assert not PendingSignUp.objects.exists()
    assert sign_up(client := Client(), next=line.link).url == line.link
    assert get_user(client).email == ASHA


@pytest.mark.parametrize("has_account", [False, True])
@pytest.mark.parametrize("as_mailed", [False, True])
@pytest.mark.parametrize("to_teach", [False, True])
def test_only_the_mailed_copy_of_an_invitation_proves_an_address_in_other_courses(
    last_link, course, instructor, colleague, to_teach, as_mailed, has_account
):
    """Whoever invites can see the link, and so could take it in anyone's name."""
    other = enrolment.create_course("Other", colleague)
    [elsewhere] = put_on_roster(other, [(ASHA, "Asha", "R17")], site_url="http://testserver")
    last_link()
    if to_teach:
        link = invite(course, instructor, ASHA)
    else:
        link = put_on_roster(course, [(ASHA, "")], site_url="http://testserver")[0].link
    client = Client()
    going_to = client.get(last_link() if as_mailed else link + "?mailed=0").context["next"]
    if has_account:
        client = signed_in(User.objects.create(email=ASHA, name="Asha"))
    else:
        sign_up(client, next=going_to)
    client.post(going_to)
    asha = User.objects.get(email=ASHA, memberships__course=course)
    enrolment.join(other, asha)
    elsewhere.refresh_from_db()
    assert (asha.email_proved, elsewhere.place is not None) == (as_mailed, as_mailed)


def test_the_setting_is_read_as_people_type_it(monkeypatch):
    typed = {"": None, "Open": None, "closed": [], "@A.edu, b.a.edu": ["a.edu", "b.a.edu"]}
    for text, domains in typed.items():
        monkeypatch.setenv("QUIZBANK_SIGN_UP", text)
        assert sign_up_domains() == domains
    monkeypatch.setenv("QUIZBANK_SIGN_UP", "close")
    with pytest.raises(SettingError, match="open, closed, or domains"):
        sign_up_domains()
