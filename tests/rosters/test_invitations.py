import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.courses import enrolment
from quizbank.courses.models import RosterLine
from quizbank.rosters import invitations
from tests.rosters.samples import CLASS, ROWS, A, as_text, workbook
from tests.support.cast import PASSWORD, make_user, signed_in
from tests.support.rosters import import_roster, put_on_roster


@pytest.fixture
def teacher(instructor):
    return signed_in(instructor)


@pytest.fixture
def invitation(course):
    put_on_roster(course, CLASS[:1], timezone.now())
    return RosterLine.objects.get()


def is_in(course, user):
    return course.memberships.students().filter(user=user).exists()


def test_a_preview_changes_nothing(teacher, course):
    page = teacher.post(f"/courses/{course.pk}/roster/", {"pasted": as_text()}).text
    assert "Invite 3 students" in page
    assert not RosterLine.objects.exists()


def test_importing_twice_changes_nothing_even_after_a_revocation(teacher, course):
    import_roster(teacher, course, file=SimpleUploadedFile("a.xlsx", workbook(Class=ROWS)))
    assert list(RosterLine.objects.order_by("pk").values_list("email", "name")) == CLASS
    invitations.revoke(RosterLine.objects.filter(email=A))
    before = list(RosterLine.objects.order_by("pk").values())
    assert "nobody new to invite" in import_roster(teacher, course, pasted=as_text())
    put_on_roster(course, CLASS)
    assert list(RosterLine.objects.order_by("pk").values()) == before


def test_an_import_neither_touches_nor_reveals_an_account(teacher, course):
    def previewed():
        page = teacher.post(f"/courses/{course.pk}/roster/", {"pasted": as_text()}).text
        return re.sub(r'value="[^"]*"', "", page)

    before = previewed()
    asha = make_user("Asha Rao")
    assert (asha.email, previewed()) == (A, before)
    accounts = list(User.objects.order_by("pk").values())
    import_roster(teacher, course, pasted=as_text())
    assert list(User.objects.order_by("pk").values()) == accounts
    assert not is_in(course, asha)


def test_a_preview_cannot_be_altered_or_used_in_another_course(teacher, course, instructor):
    page = teacher.post(f"/courses/{course.pk}/roster/", {"pasted": A}).text
    seal = re.search(r'name="people" value="([^"]+)"', page)[1]
    other = enrolment.create_course("Other", instructor)
    teacher.post(f"/courses/{other.pk}/roster/invite/", {"people": seal})
    teacher.post(f"/courses/{course.pk}/roster/invite/", {"people": "x" + seal})
    assert not RosterLine.objects.exists()


def test_the_real_student_gets_their_place_despite_a_stranger(teacher, course):
    stranger = make_user("Asha Rao")
    enrolment.join(course, stranger)
    assert "has not proved it" in import_roster(teacher, course, pasted=A)
    link, visitor = RosterLine.objects.get().link, Client()
    assert "Sign up to join" in visitor.get(link).text
    form = {"name": "Real Asha", "email": "asha@example.com", "password": PASSWORD}
    visitor.post("/account/sign-up/", form)
    visitor.post(link)
    assert is_in(course, User.objects.get(email="asha@example.com"))
    page = teacher.get(f"/courses/{course.pk}/invitations/?show=other&q=real").text
    assert "Real Asha</a> (asha@example.com)" in " ".join(page.split())


def test_a_link_works_once_and_only_when_confirmed(invitation, course, outsider):
    client, late = signed_in(outsider), make_user("Late")
    client.get(invitation.link)
    Client().post(invitation.link)
    assert not is_in(course, outsider)
    client.post(invitation.link)
    assert signed_in(late).post(invitation.link).status_code == 404
    assert not invitations.take(invitation, late, timezone.now())  # as read before a race
    assert (is_in(course, outsider), is_in(course, late)) == (True, False)
    assert client.get(invitation.link).url == f"/courses/{course.pk}/"


def test_some_accounts_cannot_use_a_link_up(invitation, course, instructor, student, classmate):
    now = timezone.now()
    enrolment.remove_student(course, student, now)
    put_on_roster(course, CLASS[1:2], now)
    invitations.take(RosterLine.objects.latest("pk"), classmate, now)
    for user in (instructor, student, classmate):
        assert signed_in(user).post(invitation.link).status_code == 403
    invitation.refresh_from_db()
    assert invitation.link_state(now) == "unused"


@pytest.mark.parametrize("action", ["revoke", "{}/revoke", "{}/renew"])
def test_a_revoked_or_replaced_link_is_dead(action, invitation, teacher, course, outsider):
    teacher.post(f"/courses/{course.pk}/invitations/{action.format(invitation.pk)}/")
    assert signed_in(outsider).post(invitation.link).status_code == 404


def test_an_expired_link_can_be_extended(invitation, teacher, course, outsider):
    RosterLine.objects.update(expires_at=timezone.now())
    assert signed_in(outsider).post(invitation.link).status_code == 404
    teacher.post(f"/courses/{course.pk}/invitations/extend/")
    signed_in(outsider).post(invitation.link)
    assert is_in(course, outsider)


def test_those_who_never_came_are_forgotten(invitation, course, outsider):
    now = timezone.now()
    put_on_roster(course, CLASS, now)
    invitations.take(invitation, outsider, now)
    invitations.prune(now + timedelta(days=394))
    assert RosterLine.objects.count() == 3
    invitations.prune(now + timedelta(days=396))
    assert list(RosterLine.objects.all()) == [invitation]


def test_only_unused_links_are_downloaded(invitation, teacher, course, outsider):
    put_on_roster(course, CLASS, timezone.now(), "https://example.org")
    invitations.take(invitation, outsider, timezone.now())
    text = teacher.get(f"/courses/{course.pk}/invitations/links.csv").getvalue().decode()
    assert set(re.findall(r"https://example.org/invitation/(\w+)/", text)) == set(
        RosterLine.objects.exclude(email=A).values_list("token", flat=True)
    )


def test_the_list_takes_the_same_queries_for_any_class(teacher, course, django_assert_num_queries):
    put_on_roster(course, [(f"s{n}@example.org", "") for n in range(60)], timezone.now())
    for invitation in RosterLine.objects.all()[:3]:
        invitations.take(invitation, make_user(f"S{invitation.pk}"), timezone.now())
    with django_assert_num_queries(11, exact=False):
        assert "3 of 60 taken" in teacher.get(f"/courses/{course.pk}/invitations/").text


def test_only_the_courses_instructors_have_these_pages(invitation, course, student, colleague):
    gets = ["roster/", "invitations/", "invitations/links.csv", "exports/", "exports/answers.csv"]
    posts = ["roster/invite/", "invitations/extend/", "invitations/revoke/"]
    posts.append(f"invitations/{invitation.pk}/renew/")
    for client in map(signed_in, (student, colleague)):
        replies = [client.get(f"/courses/{course.pk}/{path}") for path in gets]
        replies += [client.post(f"/courses/{course.pk}/{path}") for path in posts]
        assert {reply.status_code for reply in replies} == {404}
    own = enrolment.create_course("Theirs", colleague)
    signed_in(colleague).post(f"/courses/{own.pk}/invitations/{invitation.pk}/revoke/")
    assert RosterLine.objects.open(timezone.now()).get().token == invitation.token
