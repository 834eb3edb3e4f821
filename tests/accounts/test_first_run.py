import pytest
from django.contrib.auth import get_user
from django.test import Client

from quizbank.accounts import first_run, roles
from quizbank.accounts.models import Role, SetupLink, User
from tests.accounts.racing import race
from tests.accounts.test_signing_up import DETAILS
from tests.support.cast import signed_in


def test_the_link_creates_the_administrator_once(client, db):
    path = first_run.setup_path()
    assert first_run.setup_path() == path
    client.post(path, DETAILS)
    assert get_user(client).is_administrator
    assert first_run.setup_path() is None
    assert Client().post(path, DETAILS | {"email": "late@example.org"}).status_code == 404
    assert User.objects.count() == 1


def test_another_link_does_nothing(client, db):
    first_run.setup_path()
    assert client.post("/account/setup/guess/", DETAILS).status_code == 404
    assert not User.objects.exists()


def test_a_mistake_in_the_form_does_not_use_up_the_link(client, db):
    path = first_run.setup_path()
    assert client.post(path, DETAILS | {"password": "short"}).status_code == 200
    assert client.post(path, DETAILS).status_code == 302


def test_someone_who_signed_up_first_keeps_their_account(student):
    client, path = signed_in(student), first_run.setup_path()
    client.get(path)
    assert not User.objects.administrators().exists()
    client.post(path)
    assert User.objects.administrators().get() == student


def test_a_link_never_works_again_once_there_has_been_an_administrator(client, student):
    path = first_run.setup_path()
    roles.set_role(student, Role.ADMINISTRATOR)
    student.delete()
    assert first_run.setup_path() not in (path, None)
    assert client.get(path).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_racing_servers_share_one_link_and_one_claim_wins():
    [path] = set(race(lambda _: first_run.setup_path(), range(4)))
    token = SetupLink.objects.get().token
    assert token in path
    people = [User(name="Claimant", email=f"c{number}@example.org") for number in range(4)]
    assert sorted(race(lambda user: first_run.claim(token, user), people)) == [False] * 3 + [True]
    assert User.objects.count() == 1
