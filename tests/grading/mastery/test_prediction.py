import math
from random import Random

import pytest

from grading.mastery import (
    Belief,
    Learner,
    Observation,
    Pull,
    Shared,
    item_prior,
    observe,
    predict,
)

from .support import DAY, START, Student, terms


def step(shared, correct, guess_chance=0.0, learner=None):
    answer = Observation("gini", "one", "answer", correct, START, guess_chance)
    return observe(learner or Learner(), shared, answer)


def test_the_first_prediction_and_update_match_the_filter_worked_by_hand():
    shared = terms(None)
    # V = 1.3 + 0.3 + 1.1 + 0.8 = 3.5, so p = sigmoid(0.1 / 1.5409) and D = 1 + 3.5 p (1 - p).
    assert predict(Learner(), shared, "gini", at=START) == pytest.approx(0.51622, abs=1e-5)
    item = shared.item.absorb(step(shared, True).item)
    assert item.mean == pytest.approx(1.1 * 0.48378 / 1.87408, abs=1e-4)
    assert item.variance == pytest.approx(1.1 - 1.21 * 0.24974 / 1.87408, abs=1e-4)


def test_a_choice_is_never_predicted_below_the_chance_of_a_guess():
    impossible = Shared(Belief(-5000, 0.1), Belief(0, 0.1))
    chance = predict(Learner(), impossible, "gini", at=START, guess_chance=0.25)
    assert chance == pytest.approx(0.25)
    assert math.isfinite(step(impossible, True).item.shift)


def test_a_right_choice_says_less_than_a_right_number():
    shared = terms()
    moves = [shared.item.absorb(step(shared, True, guess).item).mean for guess in (0, 0.25, 0.5, 1)]
    assert moves[0] > moves[1] > moves[2] > moves[3] == 0


def test_a_long_absence_lowers_the_prediction_a_little():
    student = Student()
    student.master()
    soon, late = (
        predict(student.learner, terms(), "gini", at=student.now + d * DAY) for d in (0, 90)
    )
    assert soon - 0.1 < late < soon


def test_the_prediction_follows_a_student_who_learns_late():
    student = Student()
    for correct in [False] * 20 + [True] * 15:
        student.answer(correct)
    assert predict(student.learner, terms(), "gini", at=student.now) > 0.6


def test_an_items_difficulty_is_learnt_and_grows_surer():
    rng, shared = Random(5), Shared(item_prior(1), Belief(0, 0.01))
    for _ in range(1000):
        shared = Shared(shared.item.absorb(step(shared, rng.random() < 0.2).item), shared.topic)
    assert predict(Learner(), shared, "gini", at=START) == pytest.approx(0.2, abs=0.04)
    assert shared.item.variance < 0.05


def test_a_small_batch_is_the_same_as_its_pulls_one_by_one_in_any_order():
    pulls = [step(terms(d), correct).item for d in (1, 2, 3) for correct in (True, False, True)]
    one_by_one = before = Belief(0.3, 0.2)
    for pull in reversed(pulls):
        one_by_one = one_by_one.absorb(pull)
    at_once = before.absorb(sum(pulls, Pull()))
    assert (at_once.mean, at_once.variance) == pytest.approx((one_by_one.mean, one_by_one.variance))
    assert before.absorb(Pull()) == before


def after_batch(shared, share_right, guess_chance=0.0, learner=None):
    """Both terms, once 2,000 students have answered against `shared`."""
    right = round(2000 * share_right)
    item, topic = Pull(), Pull()
    for correct, count in ((True, right), (False, 2000 - right)):
        one = step(shared, correct, guess_chance, learner)
        item += Pull(count * one.item.precision, count * one.item.shift)
        topic += Pull(count * one.topic.precision, count * one.topic.shift)
    return Shared(shared.item.absorb(item), shared.topic.absorb(topic))


@pytest.mark.parametrize("stale_mean", [-4, -0.8, 0, 0.8, 4])
@pytest.mark.parametrize("solved", [0.05, 0.2, 0.5, 0.8, 0.98])
@pytest.mark.parametrize("guess_chance", [0, 0.25])
@pytest.mark.parametrize("well_known", [False, True])
def test_two_thousand_answers_against_one_stale_belief_do_not_overshoot(
    stale_mean, solved, guess_chance, well_known
):
    student = Student()
    for number in range(60 * well_known):
        student.answer(number % 2 == 0)
    shared = Shared(Belief(stale_mean, 0.8), Belief(0, 0.8))
    share_right = guess_chance + (1 - guess_chance) * solved

    def error(at_terms):
        chance = predict(student.learner, at_terms, "gini", at=START, guess_chance=guess_chance)
        return chance - share_right

    # Smaller variances sharpen a prediction too, so they are held still to see the step alone.
    moved = after_batch(shared, share_right, guess_chance, student.learner)
    stepped = Shared(Belief(moved.item.mean, 0.8), Belief(moved.topic.mean, 0.8))
    assert 0 <= error(stepped) / error(shared) < 1

    for _ in range(40):
        moved = after_batch(moved, share_right, guess_chance, student.learner)
    assert abs(error(moved)) < 0.01


def test_a_batch_on_one_odd_item_moves_the_item_and_spares_its_well_known_topic():
    moved = after_batch(Shared(item_prior(1), Belief(0, 0.01)), share_right=0.1)
    assert moved.item.mean < 0
    assert moved.topic.mean >= -0.2


def test_a_rating_outside_one_to_three_is_refused():
    with pytest.raises(ValueError, match="1, 2 or 3"):
        item_prior(4)
