from random import Random

import pytest

from quizbank.answers.mastery import history_of, learner_of, replay
from quizbank.answers.models import Answer
from quizbank.quizzes.deadlines import extend
from quizbank.quizzes.interventions import accept_late_saves, dismiss_late_saves, reopen
from quizbank.quizzes.models import Attempt, Quiz, Release
from quizbank.quizzes.releasing import release
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.sheet import typed_in
from quizbank.quizzes.starting import start
from quizbank.quizzes.teaching.late import comparisons
from quizbank.site.refusal import Refused
from tests.quizzes.sitting import at, change, make_quiz, right_answers, sit
from tests.support.cast import signed_in


def put_right(attempt, position, when):
    save(attempt, [change(position, when, **right_answers(questions_of(attempt)[position]))], when)


def effective(student):
    return sorted((answer.part, answer.status) for answer in history_of(student.pk))


def test_an_extension_lets_saves_in_after_the_old_deadline(quiz, student):
    attempt = sit(quiz, student, submit=False)
    extend(Attempt.objects.get(), 10, at(29))
    attempt.refresh_from_db()
    put_right(attempt, 0, at(39))
    assert settle(attempt, at(41)).score == 2
    with pytest.raises(Refused, match="Reopen"):
        extend(attempt, 10, at(41))


def test_a_grader_that_read_the_old_deadline_does_not_end_an_extended_attempt(quiz, student):
    stale = sit(quiz, student, submit=False)
    extend(Attempt.objects.get(), 10, at(30))
    assert settle(stale, at(31)).ended_at is None
    assert not Answer.objects.exists()


def test_reopening_withdraws_the_results_and_grades_afresh(quiz, student):
    attempt = sit(quiz, student, right=[1], wrong=[0])
    reopen(attempt, 5, at(60), despite_results=True)
    assert (attempt.score, attempt.scores_released, attempt.deadline) == (None, False, at(65))
    assert effective(student) == []
    put_right(attempt, 0, at(61))
    assert settle(attempt, at(66)).score == 4
    assert Answer.objects.filter(replaced=True).count() == len(effective(student)) == 4
    assert learner_of(student.pk).dump() == replay(history_of(student.pk)).dump()


def test_an_answer_changed_after_release_earns_the_marks_and_the_first_stays_in_mastery(
    quiz, student
):
    attempt = sit(quiz, student, right=[2], wrong=[0])
    with pytest.raises(Refused, match="may have seen"):
        reopen(attempt, 5, at(60))
    reopen(attempt, 5, at(60), despite_results=True)
    put_right(attempt, 0, at(61))
    assert settle(attempt, at(66)).score == 4
    assert effective(student) == [
        ("even", "correct"),
        ("product", "incorrect"),
        ("total", "blank"),
        ("triple", "blank"),
    ]


def test_an_answer_changed_before_any_release_is_the_one_in_mastery(quiz, student):
    Quiz.objects.update(show_scores=Release.HELD)
    quiz.refresh_from_db()
    attempt = sit(quiz, student, wrong=[0])
    reopen(attempt, 5, at(60))
    put_right(attempt, 0, at(61))
    release(quiz, at(62), solutions=True)
    assert settle(Attempt.objects.get(), at(66)).released_at == at(66)
    assert ("product", "correct") in effective(student)


def test_a_reopening_that_races_the_results_page_is_warned_or_shows_no_key(quiz, student):
    """The page grades and releases in one write, which either precedes the reopening or fails."""
    sit(quiz, student, submit=False)
    for_the_page, for_reopening = Attempt.objects.get(), Attempt.objects.get()
    reopen(for_reopening, 5, at(31))
    assert (settle(for_the_page, at(31)).ended_at, for_the_page.solutions_released) == (None, False)

    for_reopening = Attempt.objects.get()
    assert settle(for_the_page, at(40)).solutions_released
    with pytest.raises(Refused, match="may have seen"):
        reopen(for_reopening, 5, at(40))


def test_an_attempt_cannot_be_reopened_beside_a_running_one(quiz, student):
    quiz.attempts_allowed = 2
    first = sit(quiz, student, right=[0])
    start(quiz, student, at(1), Random(1))
    with pytest.raises(Refused, match="another attempt"):
        reopen(first, 5, at(2), despite_results=True)
    assert Attempt.objects.get(number=1).score == 2


def test_accepting_late_saves_regrades_only_their_questions(quiz, student):
    attempt = sit(quiz, student, right=[1], wrong=[0])
    save(attempt, [change(0, at(0.1), **right_answers(questions_of(attempt)[0]))], at(40))
    Attempt.objects.update(released_at=at(1))
    assert settle(attempt, at(41)).score == 2
    assert accept_late_saves(attempt, at(50)) == 1
    assert attempt.score == 4
    assert [answer.part for answer in Answer.objects.filter(replaced=True)] == ["product"]
    assert len(effective(student)) == 4
    assert ("product", "correct") in effective(student)
    assert accept_late_saves(attempt, at(51)) == 0


def test_late_saves_accepted_before_release_move_mastery_once_with_the_rest(quiz, student):
    Quiz.objects.update(show_scores=Release.HELD)
    quiz.refresh_from_db()
    attempt = sit(quiz, student, right=[1])
    put_right(attempt, 0, at(40))
    accept_late_saves(attempt, at(50))
    assert effective(student) == []
    release(quiz, at(60), solutions=True)
    settle(Attempt.objects.get(), at(60))
    assert [answer.step for answer in history_of(student.pk)] == [1, 2, 3, 4]


@pytest.mark.parametrize("batches", [[[0, 1]], [[0], [1]], [[1], [0]]])
def test_a_late_change_back_to_the_graded_answer_stands(course, small_bank, student, batches):
    attempt = sit(make_quiz(course, [small_bank["product"]]), student, right=[0])
    save(attempt, [change(0, at(1), product="7")], at(3))
    put_right(attempt, 0, at(4))
    late = list(attempt.late_saves.values_list("pk", flat=True))
    for batch in batches:
        accept_late_saves(attempt, at(5), only=[late[place] for place in batch])
    assert attempt.score == 2


def test_late_saves_are_shown_with_their_follow_through(course, small_bank, student):
    attempt = sit(make_quiz(course, [small_bank["chain"]]), student)
    save(attempt, [change(0, at(1), total="1000", triple="3000")], at(2))
    shown = {row.late.part: row.verdict.status for row in comparisons(attempt)}
    assert shown == {"total": "incorrect", "triple": "follow_through"}


def test_the_review_warns_of_a_late_answer_only_until_it_is_given_again(quiz, student):
    attempt, client = sit(quiz, student), signed_in(student)
    put_right(attempt, 0, at(1))
    assert "kept, but not marked" in client.get(f"/quizzes/results/{attempt.pk}/").text
    reopen(attempt, 5, at(2), despite_results=True)
    put_right(attempt, 0, at(3))
    assert "kept, but not marked" not in client.get(f"/quizzes/results/{attempt.pk}/").text


def test_reopening_puts_undecided_late_answers_back_in_their_boxes(quiz, student):
    attempt = sit(quiz, student)
    for position in (0, 2):
        put_right(attempt, position, at(1))
    dismiss_late_saves(attempt, [attempt.late_saves.get(position=2).pk])
    reopen(attempt, 5, at(2), despite_results=True)
    assert [any(typed_in(entry).values()) for entry in attempt.sheet] == [True, False, False]
    assert (settle(attempt, at(8)).score, attempt.late_saves.undecided().count()) == (2, 0)


def test_a_late_save_names_its_part_and_brings_its_time(quiz, student):
    attempt = sit(quiz, student)
    save(attempt, [change(1, at(1), total="5").model_copy(update={"seconds": 95})], at(1))
    page = signed_in(student).get(f"/quizzes/results/{attempt.pk}/").text
    assert "Question 2: What is their sum?" in page
    accept_late_saves(attempt, at(2))
    assert questions_of(attempt)[1].seconds == 95
