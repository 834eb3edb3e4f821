import pytest

from tests.quizzes.sitting import make_quiz
from tests.support.cast import signed_in


@pytest.mark.parametrize("number", [2**63 - 1, 2**63, 10**30])
def test_an_id_too_large_for_the_database_is_not_found(course, instructor, small_bank, number):
    quiz = make_quiz(course, small_bank.values())
    for path in (f"/courses/{course.pk}/regrade", f"/teach/quizzes/{quiz.pk}/samples"):
        assert signed_in(instructor).get(f"{path}/{number}/").status_code == 404
