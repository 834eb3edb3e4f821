import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from quizbank.accounts import outbound
from quizbank.accounts.models import Role, User
from quizbank.accounts.roles import set_role
from quizbank.courses import enrolment, staff
from quizbank.courses.models import Course
from quizbank.courses.roster import class_list
from quizbank.lti.models import CourseLink
from tests.homework.doing import make_homework
from tests.quizzes.sitting import make_quiz
from tests.support.cast import PASSWORD, signed_in
from tests.support.issuer import BAD_TOKENS, key
from tests.support.lms import (
    ASHA,
    CLAIM,
    IN_A_FRAME,
    INSTRUCTOR,
    LEARNER,
    ROLE,
    TERESA,
    member,
    person,
)
from tests.support.rosters import put_on_roster

FAULTS = BAD_TOKENS | {
    "a wrong deployment": {CLAIM + "deployment_id": "d2"},
    "no deployment": {CLAIM + "deployment_id": None},
    "another version": {CLAIM + "version": "1.1"},
    "another message": {CLAIM + "message_type": "LtiSubmissionReviewRequest"},
    "from the future": {"iat": 9_000_000_000},
}
WORDS = ["key", "issuer", "audience", "nonce", "expired", "deployment"]


def where(page):
    return page.request["PATH_INFO"]


def test_an_instructors_first_launch_makes_the_account_and_the_course(lms, settings):
    settings.SIGN_UP_DOMAINS = []
    page = lms.launch(lms.opening(TERESA))
    course, teresa = Course.objects.get(), get_user(page.client)
    assert (where(page), course.name) == (f"/courses/{course.pk}/", "ML 101")
    assert (teresa.name, teresa.role, teresa.email_proved) == ("Teresa Teacher", "instructor", True)
    assert course.memberships.get().role == "owner"
    lms.launch(lms.opening(TERESA))
    assert (User.objects.count(), Course.objects.count()) == (1, 1)


def test_a_student_is_signed_in_enrolled_and_lands_on_what_was_linked(lms, linked, small_bank):
    quiz, homework = make_quiz(linked, [small_bank["product"]]), make_homework(linked)
    draft = make_quiz(linked, [], published=False)
    for target, path in {
        f"quiz-{quiz.pk}": f"/quizzes/{quiz.pk}/",
        f"homework-{homework.pk}": f"/homework/{homework.pk}/",
        "topic-entropy": "/topics/entropy/",
        f"quiz-{draft.pk}": f"/courses/{linked.pk}/",
        "quiz-" + "9" * 30: f"/courses/{linked.pk}/",
    }.items():
        page = lms.launch(lms.opening(ASHA, target))
        assert (page.status_code, where(page)) == (200, path)
    asha = class_list(linked)[0][0]
    assert (asha.name, asha.roll_number, asha.listing.matched_by) == ("Asha Rao", "007", "LMS")


def test_a_link_copied_from_last_term_opens_this_terms_quiz_and_never_that_one(
    lms, linked, instructor
):
    last_term = enrolment.create_course("Last term", instructor)
    old, gone = make_quiz(last_term, []), make_quiz(last_term, [], title="Dropped")
    new = make_quiz(linked, [])
    assert where(lms.launch(lms.opening(ASHA, f"quiz-{old.pk}"))) == f"/quizzes/{new.pk}/"
    assert where(lms.launch(lms.opening(ASHA, f"quiz-{gone.pk}"))) == f"/courses/{linked.pk}/"


def test_a_student_who_comes_first_makes_no_course(lms):
    assert "its instructor has yet to open it" in lms.launch(lms.opening(ASHA)).text
    assert not Course.objects.exists()


@pytest.mark.parametrize(
    ("roles", "in_course", "on_site"),
    [
        (["Learner"], "student", "student"),
        ([INSTRUCTOR, f"{ROLE}/Instructor#TeachingAssistant"], "assistant", "student"),
        ([INSTRUCTOR, f"{ROLE}#Administrator"], "instructor", "instructor"),
        (["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"], None, "student"),
        (["http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"], None, "student"),
        ([f"{ROLE}#Mentor", 7], None, "student"),
    ],
)
def test_roles_map_to_ours_and_never_to_administrator(lms, linked, roles, in_course, on_site):
    lms.launch(lms.opening(person("Cy", *roles)))
    cy = User.objects.get(name="Cy")
    assert (getattr(cy.memberships.first(), "role", None), cy.role) == (in_course, on_site)


def test_a_launch_undoes_no_removal_and_demotes_no_owner(lms, linked, instructor):
    colleague = person("Cy", INSTRUCTOR)
    for who, remove in (ASHA, enrolment.remove_student), (colleague, staff.remove):
        remove(linked, get_user(lms.launch(lms.opening(who)).client), timezone.now())
        assert "You were removed" in lms.launch(lms.opening(who)).text
    lms.launch(lms.opening(TERESA | {CLAIM + "roles": ["Learner"]}))
    assert linked.memberships.get(user=instructor).role == "owner"


def test_an_address_opens_no_account_until_its_own_sign_in(lms, linked, administrator):
    claims = lms.opening(ASHA | {"email": administrator.email})
    page = lms.launch(claims)
    assert (where(page), get_user(page.client).is_anonymous) == ("/account/connect/", True)
    page.client.post("/account/sign-in/", {"username": administrator.email, "password": PASSWORD})
    page = page.client.post("/account/connect/", {"choice": "join"}, follow=True)
    assert where(page) == f"/courses/{linked.pk}/"
    assert get_user(lms.launch(claims).client) == administrator
    assert User.objects.get(pk=administrator.pk).role == Role.ADMINISTRATOR


def test_the_real_student_takes_the_line_that_a_strangers_address_could_not(lms, linked, student):
    put_on_roster(linked, [(student.email, "Rao, Asha", "R17", "Lab A")])
    page = lms.launch(lms.opening(ASHA | {"email": student.email}))
    page.client.post("/account/connect/", {"choice": "new"}, follow=True)
    rows = [(each.name, each.roll_number, each.section) for each in class_list(linked)[0]]
    assert rows == [("Asha Rao", "R17", "Lab A"), ("Classmate", "", ""), ("Student", "", "")]


def test_someone_left_signed_in_is_replaced_and_a_nameless_student_gets_in(lms, linked, student):
    page = lms.launch(lms.opening(ASHA | {"name": None, "email": None}), signed_in(student))
    assert (get_user(page.client).name, student.identities.count()) == ("Unnamed", 0)


def test_a_second_launch_leaves_the_forms_in_other_tabs_working(lms, linked):
    browser = lms.launch(lms.opening(ASHA)).client
    before = browser.cookies["csrftoken"].value
    assert lms.launch(lms.opening(ASHA), browser).client.cookies["csrftoken"].value == before


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_token_signs_nobody_in(lms, fault):
    page = lms.launch(lms.opening(TERESA) | FAULTS[fault])
    assert (page.status_code, get_user(page.client).is_anonymous) == (403, True)
    assert not User.objects.exists()
    assert all(word in page.context["reason"] for word in WORDS if word in fault)


def test_a_wrong_state_a_replay_and_another_browser_sign_nobody_in(lms, client):
    form, thief = lms.form(client, lms.opening(TERESA)), Client()
    other = lms.form(thief, lms.opening(TERESA))
    for state, word in (form["state"] + "x", "state"), ("", "state"), (other["state"], "nonce"):
        assert word in client.post("/lti/launch/", form | {"state": state}).context["reason"]
    way_in = thief.post("/lti/launch/", form).url
    assert "another browser" in thief.get(way_in).text
    assert "used already" in client.post("/lti/launch/", form).text
    assert not User.objects.exists()

    assert client.get(way_in).status_code == 302
    client.post("/account/sign-out/")
    assert client.get(way_in).status_code == 403  # Back, on a shared computer
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("token", ["", "a.b.c", "e30.e30.", "W10.W10.W10", "é" * 9])
def test_what_is_no_token_is_refused(lms, client, token):
    form = lms.form(client, {}) | {"id_token": token}
    assert client.post("/lti/launch/", form).status_code == 403


def test_an_lms_that_is_not_registered_is_never_called(lms, client):
    for asked in {"iss": lms.url + "/other"}, {"iss": lms.url, "client_id": "other"}:
        assert client.post("/lti/login/", asked | {"login_hint": "h"}).status_code == 403
    assert (lms.calls, CourseLink.objects.count()) == ([], 0)


def test_keys_are_fetched_once_and_again_for_a_new_one_but_not_for_every_forgery(lms):
    lms.launch(lms.opening(TERESA))
    lms.launch(lms.opening(ASHA))
    lms.keys.append(key("next").as_dict(private=False) | {"kid": "k2"})
    assert lms.launch(lms.opening(ASHA) | {"signed_with": "next", "kid": "k2"}).status_code == 200
    assert lms.launch(lms.opening(ASHA) | {"kid": "k3"}).status_code == 403
    assert [call.path for call in lms.calls] == ["/keys", "/keys"]


def test_an_lms_that_hangs_is_waited_for_once(lms, monkeypatch):
    monkeypatch.setattr(outbound, "TIMEOUT", 0.2)
    lms.hangs = True
    for _ in range(3):
        assert "is not answering" in lms.launch(lms.opening(TERESA)).text
    assert len(lms.calls) <= 1


def test_only_the_pages_that_an_lms_opens_can_be_framed(lms, client):
    framed = client.get("/lti/login/", {"iss": lms.url, "login_hint": "h"}, headers=IN_A_FRAME)
    assert 'target="_blank"' in framed.text
    for page, is_free in (framed, True), (client.get("/account/sign-in/"), False):
        policy = page["Content-Security-Policy"]
        assert ("frame-ancestors" in policy, "X-Frame-Options" in page) == (not is_free,) * 2
        assert "default-src 'self'" in policy


@pytest.mark.parametrize("context", ["c1", "a course that is not linked"])
def test_a_launch_does_not_promote_someone_who_was_demoted(lms, linked, colleague, context):
    who = person("Colleague", INSTRUCTOR)
    colleague.identities.create(issuer=lms.url, subject=who["sub"], joined_at=timezone.now())
    set_role(colleague, Role.STUDENT)
    page = lms.launch(lms.opening(who) | {CLAIM + "context": {"id": context}})
    assert "only an administrator" in page.text
    colleague.refresh_from_db()
    assert (colleague.role, colleague.memberships.count()) == (Role.STUDENT, 0)


def test_moodles_roster_tells_a_teacher_who_cannot_edit_from_one_who_can(lms, linked):
    def roles_after_a_launch():
        moodle = {CLAIM + "tool_platform": {"product_family_code": "moodle"}}
        user = get_user(lms.launch(lms.opening(nina) | moodle).client)
        return user.role, user.memberships.get().role

    nina = person("Nina", INSTRUCTOR)
    lms.members = [member(TERESA), member(ASHA), member(nina, roles=[LEARNER])]
    assert roles_after_a_launch() == ("student", "assistant")
    lms.on_members = lambda _: (503, {}, "")
    assert roles_after_a_launch() == ("student", "assistant")
    lms.on_members = lambda _: {"members": [member(nina)]}
    assert roles_after_a_launch() == ("instructor", "instructor")
