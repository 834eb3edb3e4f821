import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from quizbank.accounts.models import Role, User
from quizbank.courses import enrolment
from quizbank.courses.models import Course, Membership
from tests.accounts.racing import race
from tests.courses.test_students import url
from tests.support.cast import add_instructor, signed_in


def teachers(course):
    return {place.user for place in course.memberships.instructors()}


def test_only_instructors_see_the_code(course, instructor, student, settings):
    settings.SITE_URL = "https://quiz.example.org"
    link = f"https://quiz.example.org/courses/join/{course.shown_code}/"
    assertContains(signed_in(instructor).get(url("detail", course)), link)
    assertNotContains(signed_in(student).get(url("detail", course)), course.shown_code)


def test_a_course_is_renamed_and_its_name_stays_text(course, instructor):
    page = signed_in(instructor).post(url("settings", course), {"name": "<b>ML</b>"}, follow=True)
    assertContains(page, "<h1>&lt;b&gt;ML&lt;/b&gt;</h1>")


def test_managing_a_course_is_for_its_own_instructors(
    course, instructor, student, classmate, colleague, administrator
):
    addresses = [
        *(url(name, course) for name in ["settings", "students", "renew-code", "add-instructor"]),
        *(
            url(name, course, classmate)
            for name in ["student", "remove-student", "restore-student"]
        ),
        url("remove-instructor", course, instructor),
        url("share-templates", course),
    ]
    for person in [student, colleague, administrator]:
        client = signed_in(person)
        assert {client.post(address).status_code for address in addresses} == {404}


def test_an_instructor_cannot_open_someone_outside_the_course(course, instructor, outsider):
    assert signed_in(instructor).get(url("student", course, outsider)).status_code == 404


def test_a_co_instructor_is_added_and_cannot_remove_the_owner(course, instructor, colleague):
    signed_in(instructor).post(url("add-instructor", course), {"email": colleague.email.upper()})
    assert teachers(course) == {instructor, colleague}
    signed_in(colleague).post(url("remove-instructor", course, instructor))
    assert teachers(course) == {instructor, colleague}


def test_an_instructor_who_steps_down_may_join_as_a_student(course, instructor, colleague):
    add_instructor(course, colleague)
    client = signed_in(colleague)
    assertRedirects(client.post(url("remove-instructor", course, colleague)), "/courses/")
    client.post(reverse("courses:join", args=[course.join_code]))
    assert teachers(course) == {instructor}
    assert course in Course.objects.taken_by(colleague)


def test_the_last_instructor_who_can_teach_stays(course, instructor, colleague):
    add_instructor(course, colleague)
    User.objects.filter(pk=colleague.pk).update(role=Role.STUDENT)
    page = signed_in(instructor).post(url("remove-instructor", course, instructor), follow=True)
    assertContains(page, "Nobody can remove the course")
    assert instructor in teachers(course)


def test_taught_by_leaves_out_someone_who_was_made_a_student(
    course, instructor, colleague, student, outsider
):
    add_instructor(course, colleague)
    assertContains(signed_in(student).get(url("detail", course)), "by Colleague and Instructor")
    User.objects.filter(pk=colleague.pk).update(role=Role.STUDENT)
    for person in (student, instructor, outsider):
        page = signed_in(person).get(reverse("courses:join", args=[course.join_code]), follow=True)
        assertContains(page, "Taught by Instructor")
        assertNotContains(page, "Colleague")


@pytest.mark.django_db(transaction=True)
def test_a_double_click_joins_once(course, outsider):
    assert race(lambda user: enrolment.join(course, user), [outsider] * 4) == [None] * 4
    assert Membership.objects.filter(user=outsider).count() == 1
