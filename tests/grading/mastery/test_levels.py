from grading.mastery import Level, weakest

from .support import DAY, Student


def test_the_evidence_follows_a_student_from_the_start_to_a_review():
    student = Student()
    assert student.standing().evidence == "No answers yet."
    assert student.answer(False).evidence == "0 of 1 answer right so far."
    assert student.answer(True).evidence == "1 of 2 answers right, and the latest count most."
    student.master()
    assert student.standing().evidence.endswith(" right; the next review is in 3 days.")
    student.now += 2.9 * DAY
    assert student.standing().evidence.endswith("; the next review is in less than a day.")
    student.now += 1.1 * DAY
    assert student.standing().evidence.endswith("; a review fell due 1 day ago.")


def test_time_moves_the_level_but_not_the_score():
    student = Student()
    student.master()
    before = student.standing()
    student.now += 100 * DAY
    after = student.standing()
    assert (before.level, after.level) == (Level.MASTERED, Level.DUE)
    assert after.score == before.score


def test_every_level_has_a_label_and_a_sentence_of_its_own():
    labels = [level.label for level in Level]
    assert labels == ["Not started", "Learning", "Solid", "Mastered", "Due for review"]
    assert len({level.meaning for level in Level}) == len(labels)


def test_the_weakest_topics_come_first_and_mastered_ones_are_left_out():
    student = Student()
    student.master("due")
    student.now += 5 * DAY
    student.master("mastered")
    for _ in range(5):
        student.answer(True, topic="solid")
    student.answer(True, topic="begun")
    student.answer(False, topic="failed")
    topics = ["new", "mastered", "solid", "due", "begun", "failed", "also-new"]
    expected = ["failed", "begun", "due", "solid", "new", "also-new"]
    assert weakest(student.learner, topics, student.now) == expected
