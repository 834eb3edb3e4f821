import json
from random import Random

import pytest

from grading.mastery import Belief, Learner, Observation, Shared, observe

from .support import Student, random_history, terms


def stored(learner):
    # Keys are sorted because PostgreSQL does not keep their order.
    return Learner.load(json.loads(json.dumps(learner.dump(), sort_keys=True, allow_nan=False)))


def test_replaying_one_student_from_the_log_equals_the_live_state():
    rng = Random(3)
    events = [(name, answer) for name in "abc" for _, answer in random_history(rng, 150)]
    events.sort(key=lambda event: event[1].at)
    live, log = dict.fromkeys("abc", Learner()), []
    items, topics = {}, {}
    for name, answer in events:
        item = items.get((answer.template, answer.part), terms().item)
        topic = topics.get(answer.topic, terms().topic)
        step = observe(live[name], Shared(item, topic), answer)
        live[name] = stored(step.learner)
        items[answer.template, answer.part] = item.absorb(step.item)
        topics[answer.topic] = topic.absorb(step.topic)
        log.append((name, answer, json.dumps([[x.mean, x.variance] for x in (item, topic)])))

    replayed = Learner()
    for name, answer, logged in log:
        if name == "b":
            shared = Shared(*(Belief(*pair) for pair in json.loads(logged)))
            replayed = observe(replayed, shared, answer).learner
    assert replayed == live["b"]
    assert replayed != live["a"]


def test_observing_changes_neither_the_learner_nor_the_data_it_was_loaded_from():
    student = Student()
    student.answer(False)
    data = student.learner.dump()
    text = json.dumps(data)
    learner = Learner.load(data)
    for shared, answer in random_history(Random(1), 20):
        observe(learner, shared, answer)
    assert json.dumps(data) == json.dumps(learner.dump()) == text


def test_the_state_does_not_grow_with_the_answers():
    student, sizes = Student(), []
    for number in range(2000):
        student.answer(number % 3 > 0, template=f"template-{number:04}")
        sizes.append(len(json.dumps(student.learner.dump())))
    assert sizes[-1] < sizes[100] + 30 < 1000


@pytest.mark.parametrize("data", [{}, {"format": 0}, {"format": 99}])
def test_a_dump_in_another_format_is_refused(data):
    with pytest.raises(ValueError, match="rebuild it from the answer log"):
        Learner.load(data)


@pytest.mark.parametrize(
    ("at", "guess_chance"), [(0, -0.1), (0, 1.5), (0, float("nan")), (float("inf"), 0)]
)
def test_an_impossible_observation_is_refused(at, guess_chance):
    with pytest.raises(ValueError, match="must be"):
        Observation("gini", "gini-node", "answer", True, at, guess_chance)


def test_a_miss_stays_until_the_part_that_went_wrong_is_put_right():
    student = Student()
    student.answer(True, False, template="chain")
    student.answer(True, template="chain")
    assert [miss.part for miss in student.learner.misses] == ["part1"]
    student.answer(True, True, template="chain")
    assert student.learner.misses == []
