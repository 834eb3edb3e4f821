"""A course gets no template, and no version of one, that its author has not opened to it."""

from random import Random

import pytest
from django.urls import reverse

from quizbank.accounts.models import Role
from quizbank.bank.models import Draft, Template
from quizbank.bank.versions import publish
from quizbank.courses import enrolment, staff
from quizbank.quizzes.models import Item
from quizbank.quizzes.papers import plan_of
from quizbank.quizzes.teaching import building
from quizbank.quizzes.teaching.lines import lines_of
from tests.quizzes.sitting import NOON, make_quiz, sit
from tests.support.bank import PRODUCT
from tests.support.cast import add_instructor, make_user, signed_in

SECRET = PRODUCT.replace("Multiplying gives", "My final exam gives")


@pytest.fixture
def theirs(course, colleague, topics):
    """The private template of a co-instructor."""
    course.memberships.create(user=colleague, role="instructor")
    return publish(PRODUCT, owner=colleague).template


@pytest.fixture(params=["unshares", "leaves"])
def withdraw(request, course, colleague, theirs):
    """The author closes the template to the course, and goes on writing."""
    if request.param == "unshares":
        course.memberships.filter(user=colleague).delete()
        Template.objects.update(shared=True)

    def withdraw():
        Template.objects.update(shared=False)
        if request.param == "leaves":
            staff.remove(course, colleague, NOON)
        publish(SECRET, owner=colleague)

    return withdraw


def test_a_template_does_not_pass_through_a_colleague_to_their_other_course(instructor, theirs):
    other, stranger = (
        enrolment.create_course("Other", instructor),
        make_user("Tam", Role.INSTRUCTOR),
    )
    add_instructor(other, stranger)
    quiz, client = make_quiz(other, [], published=False), signed_in(stranger)
    assert theirs.title not in client.get(reverse("teaching:questions", args=[quiz.pk])).text
    assert client.get(reverse("teaching:sample", args=[quiz.pk, theirs.pk])).status_code == 404


@pytest.mark.parametrize("named", [True, False])
def test_a_published_quiz_stays_at_the_version_that_it_had(
    course, instructor, theirs, withdraw, named
):
    quiz = building.create(course, "Week 1")
    building.add(quiz, Item(template=theirs if named else None), NOON)
    building.publish(quiz, NOON, Random(1))
    withdraw()
    assert plan_of(quiz).draw(Random(1))[0].version.version_id == theirs.current_id
    peek = signed_in(instructor).get(reverse("teaching:sample", args=[quiz.pk, theirs.pk]))
    assert ("Multiplying gives" in peek.text, "My final exam" in peek.text) == (named, False)


def test_a_draft_quiz_is_told_that_its_template_has_gone(course, theirs, withdraw):
    quiz = make_quiz(course, [theirs], published=False)
    withdraw()
    assert "no longer shares" in lines_of(quiz)[0].fault


def test_what_was_served_can_be_copied_for_a_regrade(course, instructor, student, theirs, withdraw):
    sit(make_quiz(course, [theirs]), student, right=[0])
    withdraw()
    client, copy = signed_in(instructor), reverse("authoring:copy", args=[theirs.pk])
    page = client.get(reverse("regrading:fix", args=[course.pk, theirs.pk])).text
    assert (copy in page, "Version 1" in page, "Version 2" in page) == (True, True, False)
    client.post(copy, {"course": course.pk})
    assert "Multiplying gives" in Draft.objects.get(owner=instructor).source


def test_a_course_is_no_way_to_copy_what_it_never_had(course, instructor, theirs, withdraw):
    withdraw()
    copy = reverse("authoring:copy", args=[theirs.pk])
    assert signed_in(instructor).post(copy, {"course": course.pk}).status_code == 404
