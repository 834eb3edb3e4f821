import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from quizbank.accounts.models import Role
from quizbank.courses.models import Course, Membership
from tests.support.cast import signed_in

LIST = reverse("courses:list")


def link(course):
    return reverse("courses:join", args=[course.shown_code])


def takes(user, course):
    return course in Course.objects.taken_by(user)


def test_an_instructor_creates_a_course_and_teaches_it(instructor):
    response = signed_in(instructor).post(reverse("courses:create"), {"name": " Deep\n learning "})
    course = Course.objects.taught_by(instructor).get()
    assert course.name == "Deep learning"
    assertRedirects(response, reverse("courses:detail", args=[course.pk]))


def test_a_student_cannot_create_a_course(student):
    assert signed_in(student).post(reverse("courses:create"), {"name": "Mine"}).status_code == 403
    assert not Course.objects.exists()


def test_the_list_holds_only_ones_own_courses(course, instructor, student, outsider, colleague):
    Membership.objects.create(course=course, user=outsider, removed_at=course.created_at)
    assertContains(signed_in(instructor).get(LIST), "2 students")
    assertContains(signed_in(student).get(LIST), course.name)
    assertNotContains(signed_in(outsider).get(LIST), course.name)
    assertNotContains(signed_in(colleague).get(LIST), course.name)


@pytest.mark.parametrize(
    "typed",
    [
        "ABCDE23456",
        "abcde-23456",
        " abc de 234 56 ",
        "ABCDE–23456",
        "https://quiz.example.org/courses/join/ABCDE-23456/?from=mail",
    ],
)
def test_a_code_is_found_however_it_is_typed(course, outsider, typed):
    Course.objects.update(join_code="ABCDE23456")
    response = signed_in(outsider).post(LIST, {"code": typed})
    assertRedirects(response, "/courses/join/ABCDE-23456/")
    assert not takes(outsider, course)


@pytest.mark.parametrize("typed", ["ZZZZZ-ZZZZZ", "---", "प्रश्न"])
def test_an_unknown_code_is_kept_with_a_message(course, outsider, typed):
    response = signed_in(outsider).post(LIST, {"code": typed})
    assertContains(response, "No course has that code")
    assertContains(response, f'value="{typed}"')


def test_the_link_says_what_is_shared_and_joins_only_when_confirmed(course, outsider):
    client = signed_in(outsider)
    page = client.get(link(course))
    assertContains(page, "your practice mastery")
    assertContains(page, "never see another course's homework or quizzes")
    assert not takes(outsider, course)
    for _ in range(2):
        assertRedirects(client.post(link(course)), reverse("courses:detail", args=[course.pk]))
    assert takes(outsider, course)


def test_an_instructor_who_follows_their_own_link_still_teaches(course, instructor):
    signed_in(instructor).post(link(course))
    assert Membership.objects.get(user=instructor).is_staff


def test_a_demoted_instructor_can_neither_open_the_course_nor_lose_it(course, instructor):
    instructor.role = Role.STUDENT
    instructor.save()
    client = signed_in(instructor)
    assert client.get(reverse("courses:detail", args=[course.pk])).status_code == 404
    assert client.post(link(course)).status_code == 403
    assert Membership.objects.get(user=instructor).is_staff


def test_renewing_the_code_ends_the_old_link_and_keeps_the_students(
    course, instructor, student, outsider
):
    old = link(course)
    signed_in(instructor).post(reverse("courses:renew-code", args=[course.pk]))
    course.refresh_from_db()
    assert signed_in(outsider).post(old).status_code == 404
    signed_in(outsider).post(link(course))
    assert takes(outsider, course)
    assert takes(student, course)


def test_guessing_codes_stops_the_guesser_alone(course, outsider, colleague):
    guesser = signed_in(outsider)
    statuses = [guesser.get(f"/courses/join/GUESS{n}/").status_code for n in range(25)]
    assert statuses[:20] == [404] * 20
    assert statuses[-1] == 429
    assert guesser.post(LIST, {"code": course.join_code}).status_code == 429
    assert signed_in(colleague).get(link(course)).status_code == 200


def test_a_student_who_leaves_can_rejoin_with_the_same_extra_time(course, student):
    Membership.objects.filter(user=student).update(time_factor=2)
    client = signed_in(student)
    client.post(reverse("courses:leave", args=[course.pk]))
    assert client.get(reverse("courses:detail", args=[course.pk])).status_code == 404
    client.post(link(course))
    assert Membership.objects.students().get(user=student).time_factor == 2
