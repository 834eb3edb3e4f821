"""Deep linking, as it runs in an LMS's frame: with no cookie at all."""

import pytest
from django.test import Client

from quizbank.courses import enrolment
from quizbank.lti.models import CourseLink
from tests.homework.doing import make_homework, pool
from tests.quizzes.sitting import make_quiz
from tests.support.lms import ASHA, CLAIM, DL, IN_A_FRAME, TERESA, hidden


def in_a_frame(lms, claims):
    return Client().post("/lti/launch/", lms.form(Client(), claims), headers=IN_A_FRAME)


def send(page, origin="http://testserver", **form):
    form["ticket"] = hidden(page, "ticket")
    return Client().post("/lti/choose/", form, headers={"Origin": origin})


def test_a_quiz_a_homework_and_a_topic_go_back_signed(lms, linked, small_bank, colleague):
    quiz = make_quiz(linked, small_bank.values(), marks=2)
    homework = make_homework(linked, pool("entropy", 3))
    foreign = make_quiz(enrolment.create_course("Other", colleague), [], title="Secret")
    page = in_a_frame(lms, lms.choosing(TERESA, accept_multiple=True))
    assert ("Secret" in page.text, page.cookies) == (False, {})
    keys = [f"quiz-{quiz.pk}", f"homework-{homework.pk}", "topic-entropy"]
    back = send(page, target=[*keys, f"quiz-{foreign.pk}"])
    assert f'action="{lms.url}/placed"' in back.text
    claims = lms.signed_by_the_tool(hidden(back, "JWT"), lms.url)
    items = claims[DL + "content_items"]
    assert [item["custom"]["quizbank"] for item in items] == keys
    assert [item.get("lineItem", {}).get("scoreMaximum") for item in items] == [6, 3, None]
    assert claims[DL + "data"] == "ours"


@pytest.mark.parametrize(("product", "most"), [("moodle", 100), ("canvas", 2.5)])
def test_a_column_gets_a_maximum_that_its_lms_can_hold(lms, linked, small_bank, product, most):
    quiz = make_quiz(linked, [small_bank["product"]], marks="5/2")
    claims = lms.choosing(TERESA) | {CLAIM + "tool_platform": {"product_family_code": product}}
    back = send(in_a_frame(lms, claims), target=f"quiz-{quiz.pk}")
    [item] = lms.signed_by_the_tool(hidden(back, "JWT"), lms.url)[DL + "content_items"]
    assert item["lineItem"]["scoreMaximum"] == most


def test_an_lms_that_takes_one_item_gets_one(lms, linked, small_bank):
    back = send(in_a_frame(lms, lms.choosing(TERESA)), target=["course", "topic-entropy"])
    assert len(lms.signed_by_the_tool(hidden(back, "JWT"), lms.url)[DL + "content_items"]) == 1


@pytest.mark.parametrize("address", ["javascript:alert(1)", "http://lms.example/", None])
def test_the_way_back_must_be_https(lms, linked, address):
    page = in_a_frame(lms, lms.choosing(TERESA, deep_link_return_url=address))
    assert send(page, target="course").status_code == 403


def test_a_student_cannot_choose(lms, linked):
    assert in_a_frame(lms, lms.choosing(ASHA)).status_code == 403


def test_an_instructor_links_only_a_course_of_their_own(lms, course, instructor, colleague):
    theirs = enrolment.create_course("Theirs", colleague)
    page = in_a_frame(lms, lms.choosing(TERESA | {"email": instructor.email}))
    assert "already has an account" in send(page, course=course.pk).text
    assert send(page, origin=lms.url, open="").status_code == 403

    window = send(page, open="")
    window.client.force_login(instructor)
    window.client.get(window.url)
    window.client.post("/account/connect/", {"choice": "join"})
    assert "Which course" in send(page, course=theirs.pk).text
    assert "Add from Machine Learning" in send(page, course=course.pk).text
    assert CourseLink.objects.get().course == course
