from copy import copy
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from grading.mastery import Learner, Level, observe, standing

from .support import DAY, Student, random_history

RANK = [Level.NOT_STARTED, Level.LEARNING, Level.SOLID, Level.DUE, Level.MASTERED].index


@pytest.mark.parametrize("seed", range(5))
def test_a_right_answer_never_lowers_mastery_and_a_wrong_one_never_raises_it(seed):
    learner, levels = Learner(), set()
    for shared, answer in random_history(Random(seed), 300):
        right = observe(learner, shared, replace(answer, correct=True)).learner
        wrong = observe(learner, shared, replace(answer, correct=False)).learner
        for now in (answer.at, answer.at + 10 * DAY):
            low, before, high = (standing(x, answer.topic, now) for x in (wrong, learner, right))
            assert 0 <= low.score <= before.score <= high.score <= 1
            assert RANK(before.level) <= RANK(high.level)
            assert RANK(low.level) <= max(RANK(before.level), RANK(Level.LEARNING))
            levels.add(before.level)
        learner = right if answer.correct else wrong
    assert levels == set(Level)


def test_answers_in_one_topic_never_move_another():
    mixed, alone = Learner(), Learner()
    for shared, answer in random_history(Random(1), 300):
        mixed = observe(mixed, shared, answer).learner
        if answer.topic == "gini":
            alone = observe(alone, shared, answer).learner
        assert standing(mixed, "gini", answer.at) == standing(alone, "gini", answer.at)


def test_an_untried_topic_is_not_started_however_well_the_others_went():
    student = Student()
    for topic in range(22):
        student.master(f"topic{topic}")
    untried = student.standing("svm")
    assert (untried.level, untried.score) == (Level.NOT_STARTED, 0)


@pytest.mark.parametrize("guess_chance", [0, 1 / 15, 0.25, 0.5])
@pytest.mark.parametrize("wrong_first", [0, 20])
@pytest.mark.parametrize("template", [None, "always-the-same"])
def test_each_right_answer_shows_as_a_rise_in_whole_percents(guess_chance, wrong_first, template):
    student = Student()
    details = {"guess_chance": guess_chance, "template": template, "difficulty": 1}
    for _ in range(wrong_first):
        student.answer(False, **details)
    scores = [0] + [student.answer(True, **details).score for _ in range(10)]
    assert scores[1] >= 0.1
    assert all(later - earlier >= 0.01 for earlier, later in pairwise(scores))


@pytest.mark.parametrize("difficulty", [1, 2, 3])
@pytest.mark.parametrize("guess_chance", [0, 1 / 15, 0.25])
def test_mastery_takes_six_to_ten_right_answers_on_varied_templates(difficulty, guess_chance):
    assert 6 <= Student().master(difficulty=difficulty, guess_chance=guess_chance) <= 10


@pytest.mark.parametrize("difficulty", [1, 2, 3])
@pytest.mark.parametrize("guess_chance", [0, 0.25, 0.5])
@pytest.mark.parametrize("wrong", [20, 200])
def test_a_late_learner_is_mastered_within_fifteen_right_answers(difficulty, guess_chance, wrong):
    student = Student()
    for _ in range(wrong):
        student.answer(False, difficulty=difficulty, guess_chance=guess_chance)
    assert student.master(difficulty=difficulty, guess_chance=guess_chance) <= 15


@pytest.mark.parametrize(("difficulty", "gap"), [(1, 0), (1, 2 * DAY), (2, 0), (3, 0)])
def test_repeating_one_template_is_not_enough(difficulty, gap):
    student = Student()
    for _ in range(200):
        student.now += gap
        found = student.answer(True, True, template="one", difficulty=difficulty)
        assert found.due_at is None
    assert found.level is Level.SOLID
    assert "more varied questions" in found.evidence


def test_a_topic_of_one_template_that_is_not_easy_is_mastered_on_the_third_day():
    student, levels = Student(), []
    for _ in range(3):
        student.now += DAY
        levels.append([student.answer(True, template="only") for _ in range(6)][-1].level)
    assert levels == [Level.SOLID, Level.SOLID, Level.MASTERED]


def test_a_topic_of_two_easy_templates_can_be_mastered_in_one_sitting():
    student = Student()
    for template in "ababababab":
        student.answer(True, template=template, difficulty=1)
    assert student.standing().level is Level.MASTERED


@pytest.mark.parametrize(("guess_chance", "parts"), [(0.25, 1), (0.25, 3), (1 / 3, 1), (0.5, 1)])
def test_random_guessing_does_not_reach_mastery(guess_chance, parts):
    rng = Random(7)
    for _ in range(15):
        student = Student()
        for _ in range(200):
            outcomes = [rng.random() < guess_chance for _ in range(parts)]
            assert student.answer(*outcomes, guess_chance=guess_chance).due_at is None


def test_the_runs_of_luck_that_would_master_true_or_false_come_to_under_one_guesser_in_5000():
    """Each lucky answer may begin a run, which goes on for n more with a chance of 1 in 2ⁿ."""
    guesser, runs = Student(), []
    for _ in range(40):
        lucky = copy(guesser)
        runs.append(lucky.master(guess_chance=0.5, difficulty=3))
        for correct in (True, False):
            guesser.answer(correct, guess_chance=0.5)
    assert sum(0.5 ** (run - 1) for run in runs) < 1 / 5000
    assert runs[0] <= 15
    assert max(runs) <= 2 * 15  # so a guesser who then learns is not shut out


def test_one_typed_answer_rules_out_guessing():
    student = Student()
    for correct in [True, False] * 20 + [True] * 16:
        held = student.answer(correct, guess_chance=0.5)
    assert held.level is Level.SOLID
    assert "rule out lucky guesses" in held.evidence
    assert student.answer(True).level is Level.MASTERED


def test_the_parts_of_one_question_count_for_less_than_as_many_questions():
    together, apart = Student(), Student()
    together.answer(True, True, True, True)
    for _ in range(4):
        apart.answer(True)
    assert together.standing().answers == apart.standing().answers == 4
    assert together.standing().score < apart.standing().score - 0.1


def review(student, *outcomes):
    """Answer once the topic falls due, and return the days until it next does."""
    student.now = student.standing().due_at
    assert student.standing().level is Level.DUE
    return (student.answer(*outcomes).due_at - student.now) / DAY


@pytest.mark.parametrize("parts", [1, 4])
def test_reviews_fall_due_at_growing_intervals_whatever_the_number_of_parts(parts):
    student = Student()
    student.master()
    assert student.standing().due_at == student.now + 3 * DAY
    intervals = [review(student, *[True] * parts) for _ in range(7)]
    assert intervals == pytest.approx([7.5, 18.75, 46.875, 117.1875, 292.96875, 365, 365])


def test_cramming_does_not_put_off_the_review():
    student = Student()
    student.master()
    for _ in range(30):
        student.answer(True)
    assert student.standing().due_at < student.now + 3.1 * DAY


def test_a_review_half_way_earns_half_of_the_growth():
    student = Student()
    student.master()
    student.now += 1.5 * DAY - 60
    assert student.answer(True).due_at == student.now + (3 + 4.5 / 2) * DAY


@pytest.mark.parametrize("parts", [1, 3])
def test_a_failed_review_takes_the_interval_back_one_step(parts):
    student = Student()
    student.master()
    for _ in range(3):
        review(student, True)
    student.now = student.standing().due_at
    assert student.answer(*[False] * parts).level in (Level.LEARNING, Level.SOLID)
    student.master()
    assert student.standing().due_at == student.now + 18.75 * DAY


def test_one_slip_does_not_undo_a_long_run_of_right_answers():
    student = Student()
    for _ in range(15):
        student.answer(True)
    assert student.answer(False).level is Level.MASTERED
