from grading.mastery import Level

from .support import DAY, Student


def test_the_evidence_follows_a_student_from_the_start_to_a_review():
    student = Student()
    assert student.standing().evidence == "No answer has counted yet."
    assert student.answer(False).evidence == "0 of 1 answer right so far."
    assert student.answer(True).evidence == "1 of 2 answers right; recent answers matter most."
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
