import pytest
from django.urls import reverse
from django.utils import timezone

from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Draft, Template
from quizbank.bank.versions import publish
from quizbank.courses import staff
from quizbank.own_data.erasure import erase
from quizbank.quizzes.course_bank import course_templates
from quizbank.regrading.reach import is_written_for
from tests.support.bank import PRODUCT
from tests.support.cast import add_instructor, signed_in


@pytest.fixture
def theirs(topics, colleague):
    create_draft(colleague, PRODUCT)
    return publish(PRODUCT, owner=colleague).template


@pytest.fixture
def ways_in(theirs, course, instructor, student):
    """Whether each way from the course to the colleague's work is open."""
    return lambda: {
        theirs in Template.objects.visible_to(instructor),
        theirs in Template.objects.editable_by(instructor),
        Draft.objects.editable_by(instructor).exists(),
        theirs in course_templates(course.pk),
        theirs.pk in catalogue_for(student).entries,
        is_written_for(course, theirs),
    }


def test_an_added_instructors_templates_stay_shut_until_they_share_them(
    ways_in, course, instructor, colleague
):
    share = reverse("courses:share-templates", args=[course.pk])
    add_instructor(course, colleague)
    signed_in(instructor).post(share)
    assert ways_in() == {False}

    client, overview = signed_in(colleague), reverse("courses:detail", args=[course.pk])
    assert share in client.get(overview).text
    assert share not in client.post(share, follow=True).text
    assert ways_in() == {True}
    add_instructor(course, colleague)
    assert ways_in() == {True}


def test_an_instructor_who_leaves_takes_their_templates_though_added_again(
    ways_in, course, colleague
):
    add_instructor(course, colleague)
    staff.share_templates(course, colleague)
    staff.remove(course, colleague, timezone.now())
    assert ways_in() == {False}
    add_instructor(course, colleague)
    assert ways_in() == {False}


def test_deleting_an_account_opens_no_template_that_was_not_shared(
    theirs, course, instructor, colleague
):
    add_instructor(course, colleague)
    erase(colleague, timezone.now())
    assert not Template.objects.visible_to(instructor).exists()
