from fractions import Fraction

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from quizbank.accounts.models import User
from quizbank.courses.models import Membership
from tests.support.cast import signed_in


def url(name, course, *people):
    return reverse(f"courses:{name}", args=[course.pk, *(person.pk for person in people)])


def listed(client, course, **query):
    return [place.user.name for place in client.get(url("students", course), query).context["page"]]


def enrol(course, count):
    people = [User(name=f"Pupil {n:03}", email=f"p{n}@example.org") for n in range(count)]
    places = [Membership(course=course, user=user) for user in User.objects.bulk_create(people)]
    Membership.objects.bulk_create(places)


def test_students_are_found_by_name_or_address(course, instructor, outsider):
    client = signed_in(instructor)
    assert listed(client, course) == ["Classmate", "Student"]
    assert listed(client, course, q="MATE example") == ["Classmate"]
    assert listed(client, course, q="outsider") == []
    assert listed(client, course, q="%") == []


@pytest.mark.parametrize("query", [{"page": "x"}, {"page": "99"}, {"q": "\0"}, {"show": "odd"}])
def test_an_odd_query_still_shows_the_class(course, instructor, query):
    assert listed(signed_in(instructor), course, **query) == ["Classmate", "Student"]


def test_the_next_page_keeps_the_search(course, instructor):
    enrol(course, 52)
    client = signed_in(instructor)
    assertContains(client.get(url("students", course), {"q": "pupil"}), "?q=pupil&amp;page=2")
    assert listed(client, course, q="pupil", page=2) == ["Pupil 050", "Pupil 051"]


@pytest.mark.parametrize("size", [0, 120])
def test_queries_do_not_grow_with_the_class(course, instructor, size, django_assert_num_queries):
    enrol(course, size)
    client = signed_in(instructor)
    with django_assert_num_queries(10):
        client.get(url("students", course))


def test_a_removed_student_cannot_rejoin_until_restored(course, instructor, student):
    teacher, pupil = signed_in(instructor), signed_in(student)
    teacher.post(url("remove-student", course, student))
    assert listed(teacher, course) == ["Classmate"]
    assert listed(teacher, course, show="gone") == ["Student"]
    assert pupil.post(url("leave", course)).status_code == 404
    rejoining = pupil.post(reverse("courses:join", args=[course.join_code]))
    assertContains(rejoining, "You were removed", status_code=403)
    assert pupil.get(url("detail", course)).status_code == 404
    teacher.post(url("restore-student", course, student))
    assert pupil.get(url("detail", course)).status_code == 200


def test_an_instructor_cannot_pull_back_a_student_who_left(course, instructor, student):
    signed_in(student).post(url("leave", course))
    teacher = signed_in(instructor)
    teacher.post(url("remove-student", course, student))
    response = teacher.post(url("restore-student", course, student), follow=True)
    assertContains(response, "chose to leave")
    assert listed(teacher, course) == ["Classmate"]


@pytest.mark.parametrize(
    ("typed", "factor", "shown", "minutes"),
    [
        ("4/3", Fraction(4, 3), "4/3", 80),
        (" 8 / 6 ", Fraction(4, 3), "4/3", 80),
        ("1.10", Fraction(11, 10), "1.1", 66),
        ("3/2", Fraction(3, 2), "1.5", 90),
        ("5", Fraction(5), "5", 300),
    ],
)
def test_extra_time_is_exact(course, instructor, student, typed, factor, shown, minutes):
    teacher = signed_in(instructor)
    page = teacher.post(url("student", course, student), {"time_factor": typed}, follow=True)
    assert Membership.objects.get(user=student).time_factor == factor
    assertContains(page, f'value="{shown}"')
    assert listed(teacher, course, show="extra") == ["Student"]
    assertContains(signed_in(student).get(url("detail", course)), f"{minutes} minutes for every")


@pytest.mark.parametrize(
    "typed", ["", "0.99", "25", "4/0", "-2", "1e99999999", "nan", "1 1/3", "1.333", "50%"]
)
def test_a_bad_time_factor_is_refused(course, instructor, student, typed):
    response = signed_in(instructor).post(url("student", course, student), {"time_factor": typed})
    assert response.context["form"].errors["time_factor"]
    assert Membership.objects.get(user=student).time_factor == 1
