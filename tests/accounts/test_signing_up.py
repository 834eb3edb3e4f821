import pytest
from django.contrib.auth import get_user
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from quizbank import settings as production
from quizbank.accounts.models import Role, User
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.django_db

SIGN_UP = reverse("accounts:sign-up")
DETAILS = {"name": "Asha Raghavan", "email": "asha@example.org", "password": PASSWORD}


def test_signing_up_signs_in_a_student_for_a_term(client):
    typed = {"name": " Asha\n Raghavan", "email": " Asha@Example.ORG ", "role": "administrator"}
    response = client.post(SIGN_UP, DETAILS | typed)
    user = get_user(client)
    assert (user.name, user.email, user.role) == ("Asha Raghavan", "asha@example.org", Role.STUDENT)
    assert response.cookies["sessionid"]["max-age"] > 20 * 7 * 24 * 3600


def test_passwords_are_stored_as_argon2id(client, settings):
    settings.PASSWORD_HASHERS = production.PASSWORD_HASHERS
    client.post(SIGN_UP, DETAILS)
    assert User.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_an_address_is_taken_whatever_its_case(client, student):
    response = client.post(SIGN_UP, DETAILS | {"email": student.email.upper()})
    assertContains(response, "already an account")
    assertContains(response, 'value="Asha Raghavan"')
    assertNotContains(response, PASSWORD)


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("password", "k3ttle", "too short"),
        ("password", "password123", "too common"),
        ("password", "90817263545", "entirely numeric"),
        ("password", "asha raghavan1", "too similar"),
        ("password", "long " * 201, "at most 1000"),
        ("name", " \t", "required"),
        ("name", "A" * 101, "at most 100"),
        ("name", "A\0", "Null"),
        ("email", "asha", "valid email"),
        ("email", "asha@example.org\nBcc: b@example.org", "valid email"),
    ],
)
def test_bad_details_are_refused_with_the_cause(client, field, typed, message):
    errors = client.post(SIGN_UP, DETAILS | {field: typed}).context["form"].errors
    assert message in " ".join(errors[field])
    assert not User.objects.exists()


def test_a_classroom_at_one_address_can_all_sign_up(client):
    for number in range(300):
        response = client.post(SIGN_UP, DETAILS | {"email": f"s{number}@example.org"})
        assert response.status_code == 302
        client.cookies.clear()
