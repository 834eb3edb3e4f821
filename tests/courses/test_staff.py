from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from quizbank.accounts.models import Role, User
from quizbank.accounts.roles import set_role
from quizbank.courses import enrolment, staff
from quizbank.courses.models import StaffInvitation
from quizbank.outbox.sending import send_due
from quizbank.own_data.erasure import erase
from quizbank.site.refusal import Refused
from tests.accounts.racing import race
from tests.homework.doing import read, send
from tests.support.cast import add_instructor, signed_in
from tests.support.rosters import put_on_roster


def roles(course):
    return dict(course.memberships.staff().values_list("user__name", "role"))


def invite(course, by, email, role="assistant"):
    send(by, "courses:add-instructor", course.pk, email=email, role=role)
    return StaffInvitation.objects.get(email=email).link


@pytest.mark.parametrize(
    ("role", "site_role"), [("assistant", "student"), ("instructor", "instructor")]
)
def test_an_invited_colleague_needs_no_administrator(
    course, instructor, outsider, classmate, role, site_role
):
    link = invite(course, instructor, outsider.email, role)
    assert roles(course) == {"Instructor": "owner"}  # anyone could have signed up with the address
    assertContains(Client().get(link), "Sign up to accept")
    signed_in(outsider).get(link)
    assertContains(signed_in(outsider).post(link, follow=True), f"You are an {role}")
    assert signed_in(classmate).post(link).status_code == 404
    assert roles(course) == {"Instructor": "owner", "Outsider": role}
    assert User.objects.get(pk=outsider.pk).role == site_role


def test_taking_an_invitation_to_teach_gives_no_place_in_other_courses(
    course, instructor, colleague, outsider
):
    signed_in(outsider).post(invite(course, instructor, "own@example.edu", "instructor"))
    other = enrolment.create_course("Other", colleague)
    send(colleague, "courses:add-instructor", other.pk, email=outsider.email, role="instructor")
    assert roles(other) == {"Colleague": "owner"}
    call_command("set_role", outsider.email, "instructor")
    send(colleague, "courses:add-instructor", other.pk, email=outsider.email, role="instructor")
    assert roles(other)["Outsider"] == "instructor"


def test_a_proved_address_needs_no_link_and_a_role_can_be_changed(course, instructor, outsider):
    User.objects.filter(pk=outsider.pk).update(email_proved=True)
    for role in ("instructor", "assistant"):
        send(instructor, "courses:add-instructor", course.pk, email=outsider.email, role=role)
        assert roles(course)["Outsider"] == role


@pytest.mark.parametrize(
    "ending", ["expires", "withdrawn", "replaced", "sender removed", "archived"]
)
def test_a_link_stops_working(course, instructor, colleague, outsider, ending):
    add_instructor(course, colleague)
    link = invite(course, colleague, "ta@example.edu")
    invitation = StaffInvitation.objects.get()
    {
        "expires": lambda: StaffInvitation.objects.update(
            expires_at=timezone.now() - timedelta(seconds=1)
        ),
        "withdrawn": lambda: send(instructor, "courses:withdraw", course.pk, invitation.pk),
        "replaced": lambda: invite(course, instructor, "ta@example.edu"),
        "sender removed": lambda: send(
            instructor, "courses:remove-instructor", course.pk, colleague.pk
        ),
        "archived": lambda: send(instructor, "courses:archive", course.pk),
    }[ending]()
    assert signed_in(outsider).post(link).status_code == 404


def test_the_owner_cannot_be_demoted_by_address_or_by_a_link(course, instructor, colleague):
    add_instructor(course, colleague)
    send(colleague, "courses:add-instructor", course.pk, email=instructor.email, role="assistant")
    assert (
        signed_in(instructor).post(invite(course, colleague, "ta@example.edu")).status_code == 403
    )
    assert roles(course)["Instructor"] == "owner"
    assert StaffInvitation.objects.exists()


def test_only_the_owner_hands_over_and_only_to_an_instructor(
    course, instructor, colleague, assistant
):
    add_instructor(course, colleague)
    assert send(colleague, "courses:hand-over", course.pk, colleague.pk).status_code == 403
    assertContains(
        send(instructor, "courses:hand-over", course.pk, assistant.pk), "only to one of its"
    )
    send(instructor, "courses:hand-over", course.pk, colleague.pk)
    assert roles(course) == {
        "Instructor": "instructor",
        "Colleague": "owner",
        "Assistant": "assistant",
    }


@pytest.mark.django_db(transaction=True)
def test_handing_over_to_someone_who_is_stepping_down_leaves_an_owner(
    course, instructor, colleague
):
    add_instructor(course, colleague)
    acts = [
        lambda: staff.hand_over(course, instructor, colleague),
        lambda: staff.remove(course, colleague, timezone.now()),
    ]
    assert {type(each) for each in race(lambda act: act(), acts)} == {type(None), Refused}
    assert list(roles(course).values()).count("owner") == 1


def test_a_course_outlives_its_owners_account(course, instructor, colleague, assistant):
    add_instructor(course, colleague)
    erase(instructor, timezone.now())
    assert roles(course) == {"Colleague": "owner", "Assistant": "assistant"}


def test_an_archived_course_is_out_of_the_way_until_it_is_reopened(
    course, instructor, student, outsider
):
    send(instructor, "courses:archive", course.pk)
    for person in (instructor, student):
        listed = read(person, "courses:list").context
        assert (list(listed["taught"]), list(listed["taken"]), list(listed["archived"])) == (
            [],
            [],
            [course],
        )
    assertContains(send(outsider, "courses:join", course.join_code), "has ended", status_code=403)
    assertContains(
        send(instructor, "courses:settings", course.pk, name="New"), "archived", status_code=403
    )
    send(instructor, "courses:archive", course.pk, reopen="1")
    assertContains(send(instructor, "courses:settings", course.pk, name="New"), "name is saved")


def test_without_mail_the_addresses_of_a_list_can_be_copied(course, assistant, student, outsider):
    [line] = put_on_roster(course, [("zo@example.edu", "Zo")])
    page = send(
        assistant, "courses:write", course.pk, students=f"{student.pk},{outsider.pk}", lines=line.pk
    )
    assertContains(page, ">student@example.org, zo@example.edu</textarea>")
    assertNotContains(page, 'name="subject"')


@pytest.mark.django_db(transaction=True)
def test_each_student_gets_a_mail_of_their_own(
    course, instructor, assistant, student, classmate, smtp
):
    ids = f"{student.pk},{classmate.pk}"
    page = send(
        assistant,
        "courses:write",
        course.pk,
        students=ids,
        subject="Homework\n1",
        body="Due <soon> & all",
    )
    assert page.context["states"] == {"waiting": 2}
    enrolment.leave(course, classmate, timezone.now())
    link = invite(course, instructor, "ta@example.edu")
    send_due(timezone.now)
    note, invitation = smtp.received
    assert (note["To"], note["Reply-To"]) == (student.email, assistant.email)
    assert note["Subject"] == "Machine Learning: Homework 1"
    assert "Due <soon> & all" in note.get_content()
    assert link in invitation.get_content()
    assert signed_in(assistant).get(page.request["PATH_INFO"]).context["states"] == {"sent": 1}


def test_only_an_administrator_can_undo_a_demotion(course, instructor, colleague):
    def add(role):
        return send(
            instructor, "courses:add-instructor", course.pk, email=colleague.email, role=role
        )

    User.objects.update(email_proved=True)
    set_role(colleague, Role.STUDENT)
    assertContains(add("instructor"), "only an administrator")
    assert (User.objects.get(pk=colleague.pk).role, len(roles(course))) == ("student", 1)
    add("assistant")
    assert roles(course)["Colleague"] == "assistant"
    set_role(colleague, Role.INSTRUCTOR)
    add("instructor")
    assert roles(course)["Colleague"] == "instructor"


def test_an_upgrade_notes_who_had_been_demoted(course, instructor, assistant):
    User.objects.filter(pk=instructor.pk).update(role=Role.STUDENT)
    migration = import_module("quizbank.courses.migrations.0007_note_who_was_demoted")
    migration.note_who_was_demoted(apps, None)
    assert list(User.objects.filter(demoted=True)) == [instructor]
