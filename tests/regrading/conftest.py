import pytest

from quizbank.bank.versions import publish
from quizbank.courses.models import Course, Membership
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import WRONG_CHAIN
from tests.support.bank import CHAIN


@pytest.fixture
def faulty(topics, instructor):
    """The instructor's own template, which subtracts where it should add."""
    return publish(WRONG_CHAIN, owner=instructor).template


@pytest.fixture
def correct(faulty, instructor):
    return lambda source=CHAIN: publish(source, owner=instructor)


@pytest.fixture
def quiz(course, faulty):
    return make_quiz(course, [faulty])


@pytest.fixture
def other_course(colleague, student):
    """The colleague's, which the student takes too."""
    course = Course.objects.create(name="Statistics")
    Membership.objects.create(course=course, user=colleague, role="instructor")
    Membership.objects.create(course=course, user=student)
    return course
