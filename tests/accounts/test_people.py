import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from pytest_django.asserts import assertContains, assertRedirects

from quizbank.accounts import roles
from quizbank.accounts.models import Role, User
from tests.accounts.racing import race
from tests.support.cast import make_user, signed_in

PEOPLE = reverse("accounts:people")
ACCOUNT = reverse("accounts:account")


def role_url(user):
    return reverse("accounts:set-role", args=[user.pk])


def role_of(user):
    return User.objects.get(pk=user.pk).role


def test_one_can_change_ones_name_and_nothing_else(student):
    signed_in(student).post(
        ACCOUNT, {"name": "प्रिया", "role": "instructor", "email": "a@example.org"}
    )
    assert User.objects.values_list("name", "role", "email").get() == (
        "प्रिया",
        "student",
        student.email,
    )


def test_people_are_for_administrators_only(instructor, student):
    for user in [instructor, student]:
        client = signed_in(user)
        assert client.get(PEOPLE).status_code == 403
        assert client.post(role_url(user), {"role": "administrator"}).status_code == 403


def test_people_are_found_by_name_and_role(administrator, instructor, colleague, student):
    def found(**query):
        return list(signed_in(administrator).get(PEOPLE, query).context["page"])

    assert found(q="STUD") == [student]
    assert found(role="instructor") == [colleague, instructor]
    assert found(role="instructor", q="stud") == []


def test_a_long_list_comes_a_page_at_a_time(administrator, django_assert_num_queries):
    User.objects.bulk_create(User(name=f"P{n}", email=f"p{n}@example.org") for n in range(120))
    client = signed_in(administrator)
    with django_assert_num_queries(4):
        assertContains(client.get(PEOPLE, {"page": 2}), "51 to 100 of 121")


def test_a_role_is_given_and_taken_back_without_losing_the_search(administrator, student):
    client = signed_in(administrator)
    for role in ["instructor", "administrator", "student"]:
        assertRedirects(
            client.post(f"{role_url(student)}?q=stu", {"role": role}), f"{PEOPLE}?q=stu"
        )
        assert role_of(student) == role
    assert client.post(role_url(student), {"role": "dean"}).status_code == 400


def test_an_administrator_steps_down_only_when_there_is_another(administrator):
    client = signed_in(administrator)
    refused = client.post(role_url(administrator), {"role": "student"}, follow=True)
    assertContains(refused, "needs an administrator")
    make_user("Successor", Role.ADMINISTRATOR)
    assertRedirects(client.post(role_url(administrator), {"role": "student"}), ACCOUNT)
    assert role_of(administrator) == "student"


@pytest.mark.django_db(transaction=True)
def test_two_administrators_cannot_demote_each_other_at_once(administrator):
    both = [administrator, make_user("Deputy", Role.ADMINISTRATOR)]
    outcomes = race(lambda user: roles.set_role(user, Role.STUDENT), both)
    assert {type(outcome) for outcome in outcomes} == {type(None), roles.LastAdministrator}
    assert User.objects.administrators().count() == 1


def test_the_command_follows_the_same_rules(administrator, student):
    call_command("set_role", student.email.upper(), "instructor")
    assert role_of(student) == "instructor"
    with pytest.raises(CommandError, match="needs an administrator"):
        call_command("set_role", administrator.email, "student")
