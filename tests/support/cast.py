"""The people in every test: a course with its instructor and students, and outsiders."""

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from quizbank.accounts.models import Role, User
from quizbank.courses import staff
from quizbank.courses.models import Course, Membership

PASSWORD = "seven green kettles"


def make_user(name, role=Role.STUDENT):
    email = f"{name.lower().replace(' ', '.')}@example.org"
    return User.objects.create(email=email, name=name, role=role, password=make_password(PASSWORD))


def add_instructor(course, user):
    staff.appoint(course, user, "instructor", course.created_at)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def student(db):
    return make_user("Student")


@pytest.fixture
def classmate(db):
    return make_user("Classmate")


@pytest.fixture
def outsider(db):
    """A student who is in no course."""
    return make_user("Outsider")


@pytest.fixture
def instructor(db):
    return make_user("Instructor", Role.INSTRUCTOR)


@pytest.fixture
def colleague(db):
    """An instructor who does not teach `course`."""
    return make_user("Colleague", Role.INSTRUCTOR)


@pytest.fixture
def administrator(db):
    return make_user("Administrator", Role.ADMINISTRATOR)


@pytest.fixture
def assistant(course):
    """Assists in `course`, and is a student to the rest of the site."""
    return course.memberships.create(user=make_user("Assistant"), role="assistant").user


@pytest.fixture
def course(instructor, student, classmate):
    course = Course.objects.create(name="Machine Learning")
    Membership.objects.create(course=course, user=instructor, role="owner")
    Membership.objects.create(course=course, user=student)
    Membership.objects.create(course=course, user=classmate)
    return course
