import pytest

from tests.quizzes.sitting import make_quiz


@pytest.fixture
def quiz(course, small_bank):
    """A product, a chain of two parts and a single choice, at two marks each."""
    return make_quiz(course, small_bank.values())
