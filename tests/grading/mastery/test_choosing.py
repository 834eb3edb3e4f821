from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from grading.mastery import Belief, Candidate, Reason, choose, item_prior

from .support import DAY, Student


def bank(**sizes):
    return {
        topic: [Candidate(f"{topic}-{n}", topic, item_prior(1 + n % 3)) for n in range(size)]
        for topic, size in sizes.items()
    }


SYLLABUS = bank(**{f"topic{number}": 4 + number % 6 for number in range(23)})


def picks(student, topics, count=300, **options):
    """Many picks from one state."""
    rng = Random(1)
    return [
        choose(student.learner, topics, now=student.now, rng=rng, **options) for _ in range(count)
    ]


def practise(topics, count, accuracy, seed=1):
    """The picks of a new student who answers each, fifteen a day."""
    student, rng, made = Student(), Random(seed), []
    for number in range(count):
        student.now += DAY * (number % 15 == 0)
        pick = choose(student.learner, topics, now=student.now, rng=rng)
        student.answer(
            rng.random() < accuracy, topic=pick.candidate.topic, template=pick.candidate.template
        )
        made.append(pick)
    return made


def test_a_newcomer_meets_topics_in_syllabus_order_a_few_at_a_time():
    made = practise(SYLLABUS, 20, 0.6)
    opened = list(dict.fromkeys(pick.candidate.topic for pick in made))
    assert opened == list(SYLLABUS)[: len(opened)]
    assert 3 <= len(opened) <= 8
    assert [pick.candidate.topic for pick in made if pick.reason is Reason.NEW] == opened


def test_core_topics_open_first_wherever_they_stand():
    (pick,) = picks(Student(), SYLLABUS, 1, core={"topic5", "topic9"})
    assert pick.candidate.topic == "topic5"


@pytest.mark.parametrize("accuracy", [0.2, 0.7, 1])
def test_a_student_meets_the_whole_bank_in_a_few_hundred_picks(accuracy):
    met = {pick.candidate for pick in practise(SYLLABUS, 500, accuracy)}
    assert met == {candidate for candidates in SYLLABUS.values() for candidate in candidates}


@pytest.mark.parametrize("topics", [SYLLABUS, bank(gini=4), bank(gini=2), bank(a=1, b=1, c=4)])
@pytest.mark.parametrize("accuracy", [0, 0.6, 1])
def test_no_template_comes_twice_running(topics, accuracy):
    made = practise(topics, 200, accuracy)
    assert all(first.candidate != second.candidate for first, second in pairwise(made))


def test_weak_topics_are_picked_far_more_than_mastered_ones():
    student = Student()
    for _ in range(4):
        student.answer(False, topic="weak")
    student.master("strong")
    student.master("stronger")
    made = picks(student, bank(strong=4, weak=4, stronger=4))
    weak = [pick for pick in made if pick.candidate.topic == "weak"]
    assert len(weak) > 0.9 * len(made)
    assert {pick.reason for pick in weak} == {Reason.WEAK, Reason.MISTAKE}


def test_a_wrong_answer_draws_more_picks_than_a_right_one_and_the_reasons_differ():
    student = Student()
    student.answer(False, topic="wrong")
    student.answer(True, topic="right")
    student.answer(True, topic="latest")
    made = picks(student, bank(wrong=2, right=2, latest=2), 1000)
    counts = Counter((pick.candidate.topic, pick.reason) for pick in made)
    assert counts["wrong", Reason.WEAK] > 1.5 * counts["right", Reason.BUILDING] > 0
    assert not counts["right", Reason.WEAK]


def test_the_topic_longest_due_is_reviewed_first():
    student = Student()
    student.master("older")
    student.master("newer")
    student.answer(True, topic="begun")
    student.now += 4 * DAY
    made = picks(student, bank(begun=4, newer=4, older=4, new=4))
    commonest = Counter((pick.candidate.topic, pick.reason) for pick in made).most_common(1)[0]
    assert commonest[0] == ("older", Reason.DUE)
    assert commonest[1] > len(made) / 2


@pytest.mark.parametrize(("correct", "expected"), [(True, "hard"), (False, "easy")])
def test_the_difficulty_fits_the_student(correct, expected):
    student = Student()
    for _ in range(10):
        student.answer(correct)
    eases = {"easy": 2, "middling": 0, "hard": -2}
    topics = {"gini": [Candidate(name, "gini", Belief(m, 0.1)) for name, m in eases.items()]}
    counts = Counter(pick.candidate.template for pick in picks(student, topics))
    assert counts[expected] > 200


def test_a_mistake_comes_back_after_a_gap_until_its_part_is_put_right():
    student, topics = Student(), bank(gini=6)

    def retries():
        made = picks(student, topics, 50)
        return {(p.candidate.template, p.mistake) for p in made if p.reason is Reason.MISTAKE}

    student.answer(True, False, True, template="gini-5", mistake="forgot-to-square")
    student.answer(True)
    assert retries() == set()
    student.answer(True)
    assert retries() == {("gini-5", "forgot-to-square")}
    student.answer(True, True, True, template="gini-5")
    assert retries() == set()


def test_a_question_missed_three_times_is_no_longer_pressed():
    student = Student()
    for _ in range(3):
        student.answer(False, template="gini-5")
    for _ in range(10):
        student.answer(True)
    assert Reason.MISTAKE not in {pick.reason for pick in picks(student, bank(gini=6))}


def test_avoided_templates_are_picked_only_when_nothing_else_is_left():
    student, topics = Student(), bank(gini=2, empty=0, svm=1)
    student.answer(False, template="gini-0")
    for _ in range(3):
        student.answer(True, template="gini-1")
    made = picks(student, topics, avoid={"gini-0", "gini-1"})
    assert {pick.candidate.template for pick in made} == {"svm-0"}
    made = picks(student, topics, avoid={"gini-0", "gini-1", "svm-0"})
    assert {pick.candidate.topic for pick in made} == {"gini", "svm"}


def test_every_reason_is_given_at_some_time_and_has_its_own_sentence():
    made = practise(SYLLABUS, 500, 0.9)
    assert len({pick.reason.sentence for pick in made}) == len(Reason)


@pytest.mark.parametrize("topics", [{}, {"gini": []}])
def test_choosing_from_nothing_is_an_error(topics):
    with pytest.raises(ValueError, match="no template"):
        picks(Student(), topics)
