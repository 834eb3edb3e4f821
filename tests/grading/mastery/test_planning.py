from random import Random

from benchmarks.placement import compare
from grading.mastery import Candidate, Learner, Reason, item_prior, standing
from grading.mastery.learner import Miss, TopicRecord
from grading.mastery.placing import Placement
from grading.mastery.planning import Work, day_of, fit, work_left

OFFERED = {topic: {f"{topic}1"} for topic in "abcdefgh"}


def mastered(due_at):
    return TopicRecord(score=0.9, answers=9, right=9, due_at=due_at)


def test_what_does_not_fit_is_left_out_and_a_smaller_topic_may_still_fit():
    work = [Work("a", 10, 3), Work("b", 10, 2), Work("c", 5, 1)]
    # Two days of 30 minutes are 20 questions, and 15 without the quarter that is kept back.
    assert fit(work, 2, 30) == ([work[0], work[2]], [work[1]])


def test_a_harder_topic_takes_longer_and_has_more_marks_to_gain():
    hard, easy = (work_left(Learner(), "a", 2, chance) for chance in (0.1, 0.7))
    assert (hard.questions, easy.questions) == (14, 9)  # 7 right answers, at 0.5 and at 0.8
    assert (round(hard.marks, 6), round(easy.marks, 6)) == (1.6, 0.4)
    assert work_left(Learner(topic_rows={"a": mastered(5)}), "a", 2, 0.9) is None


def test_an_unmastered_topic_always_has_something_to_go():
    for score in (0, 0.5, 0.79, 0.7999):
        learner = Learner(topic_rows={"a": TopicRecord(score=score, answers=9, variety=3)})
        assert 1 <= standing(learner, "a", 0).to_go <= 7


def test_a_backlog_of_reviews_leaves_room_for_misses_and_the_plan():
    rows = {topic: mastered(50 - at) for at, topic in enumerate("abcdef")}
    learner = Learner(topic_rows=rows, miss_rows=[Miss("a", "a1", "", "", 0, 1)])
    day = day_of(learner, ["g", "h"], OFFERED, length=6, until=100)
    assert [(task.reason, task.topic) for task in day] == [
        *((Reason.DUE, topic) for topic in "fed"),
        (Reason.MISTAKE, "a"),
        (Reason.NEW, "g"),
        (Reason.NEW, "h"),
    ]


def test_with_all_mastered_and_nothing_due_a_day_keeps_topics_fresh():
    learner = Learner(topic_rows={topic: mastered(500) for topic in OFFERED})
    assert [t.reason for t in day_of(learner, [], OFFERED, length=3, until=100)] == [
        Reason.UPKEEP
    ] * 3


def test_placement_looks_further_into_the_section_that_went_wrong():
    sections = {f"{section}{number}": section for section in "xy" for number in range(10)}
    bank = [Candidate(f"{topic}-{n}", topic, item_prior(1)) for topic in sections for n in "ab"]
    test = Placement(sections)
    first = test.next_round(Random(1).sample(bank, len(bank)), 4)
    assert sorted(question.topic[0] for question in first) == list("xxyy")
    for question in first:
        test.take(question, question.topic[0] == "x")
    assert [question.topic[0] for question in test.next_round(bank, 3)].count("y") >= 2
    assert {topic[0] for topic in test.weakest()} == {"y"}


def test_in_simulation_placement_finds_weaker_topics_than_random_questions_do():
    found = compare(150, 0.7, seed=1)
    assert found["placed"]["log_odds_below_mean"] > found["random_questions"]["log_odds_below_mean"]
