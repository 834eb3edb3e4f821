from fractions import Fraction

import pytest

from quizbank.quizzes.models import Attempt, Counting, Scheme
from quizbank.quizzes.review import by_topic, marks_lost, reviewed_questions
from quizbank.quizzes.saving import save
from quizbank.quizzes.scoring import counted_attempt
from quizbank.quizzes.settling import questions_of, settle
from tests.quizzes.sitting import NOON, change, make_quiz, right_answers, sit


def hand_in(attempt, *typed):
    save(attempt, [change(place, NOON, **each) for place, each in enumerate(typed)], NOON, True)
    return settle(attempt, NOON)


def losses(attempt, solutions=True):
    rows = reviewed_questions(attempt, questions_of(attempt), solutions=solutions)
    return {loss.cause: loss.marks for loss in marks_lost(rows)}


@pytest.mark.parametrize(
    ("scheme", "score"), [(Scheme.PARTS, 1), (Scheme.WHOLE, 0), (Scheme.NEGATIVE, Fraction(1, 3))]
)
def test_each_scheme_marks_a_wrong_number_half_a_chain_and_a_wrong_choice(
    quiz, student, scheme, score
):
    quiz.scheme = scheme
    attempt = sit(quiz, student, wrong=[0, 2], submit=False)
    total = right_answers(questions_of(attempt)[1])["total"]
    assert hand_in(attempt, {}, {"total": total}).score == score
    assert sum(losses(attempt).values()) == 6 - score


def test_three_wrong_one_mark_choices_cost_exactly_one_mark(course, small_bank, student):
    quiz = make_quiz(course, [small_bank["pick"]] * 4, marks=1, gate_mode=True)
    attempt = sit(quiz, student, wrong=[0, 1, 2])
    assert Attempt.objects.get().score == -1
    assert losses(attempt) == {"Wrong answers": 3, "Negative marking": 1, "Left blank": 1}


def test_a_part_that_follows_from_a_slip_earns_its_marks(quiz, student):
    attempt = sit(quiz, student, submit=False)
    assert hand_in(attempt, {}, {"total": "1000", "triple": "3000"}).score == 1


def test_the_review_says_where_each_mark_went(course, small_bank, thirds, student):
    templates = [small_bank["product"], thirds, small_bank["product"], small_bank["chain"]]
    attempt = sit(make_quiz(course, templates), student, submit=False)
    first, second, _, last = questions_of(attempt)
    added = sum(first.variant.reopen().values.values())
    rough = f"{second.variant.reopen().values['n'] / 3:.1f}"
    total = right_answers(last)["total"]
    hand_in(attempt, {"product": str(added)}, {"third": rough}, {"product": "-"}, {"total": total})
    unread_and_blank = {"Could not be read": 2, "Left blank": 1}
    assert losses(attempt) == {"Added": 2, "Rounding": 2, **unread_and_blank}
    assert losses(attempt, solutions=False) == {"Wrong answers": 4, **unread_and_blank}
    results = by_topic(reviewed_questions(attempt, questions_of(attempt), solutions=True))
    assert [(result.score, result.out_of) for result in results] == [(0, 6), (1, 2)]


@pytest.mark.parametrize(
    ("counting", "number"), [(Counting.FIRST, 1), (Counting.BEST, 2), (Counting.LAST, 3)]
)
def test_which_attempt_counts(counting, number):
    results = [(3, 5, 10), (1, 1, 10), (4, None, 10), (2, 4, 5)]
    attempts = [Attempt(number=n, score=s and Fraction(s), out_of=o) for n, s, o in results]
    assert counted_attempt(attempts, counting).number == number
