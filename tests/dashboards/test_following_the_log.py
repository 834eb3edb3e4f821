"""Whatever happens to the log, the next page agrees with it."""

import io

import pytest
from django.core.management import call_command
from django.utils import timezone

from quizbank.answers.mastery import learner_of, rebuild_mastery
from quizbank.answers.models import Answer, Mastery, SharedTerm
from quizbank.dashboards import digests
from quizbank.dashboards.models import Digest
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Release
from quizbank.quizzes.releasing import release
from quizbank.quizzes.settling import settle
from tests.dashboards import support
from tests.dashboards.support import page, practise, regrade_as_right
from tests.quizzes.sitting import at, make_quiz, sit


@pytest.fixture
def agreed(course, instructor):
    """Checks the heat map against the log, and gives its cells and mastery."""

    def agreed():
        cells, mastery = support.shown(page(instructor, "heat-map", course.pk).context["cohort"])
        answers = support.first_tries(course)
        assert cells == support.logged_cells(answers)
        assert mastery == pytest.approx(support.logged_mastery(answers, timezone.now().date()))
        return list(cells.values()), list(mastery.values())

    return agreed


def test_new_answers_are_counted_and_retries_are_not(agreed, student, product):
    assert agreed() == ([], [])
    question = practise(student, product, right=False)
    assert agreed()[0] == [(1, 0)]
    question.answer(product=question.values["a"] * question.values["b"])
    assert agreed()[0] == [(1, 0)]
    practise(student, product, right=True)
    assert agreed() == ([(2, 1)], [learner_of(student.pk).record("gini").score])


def test_a_regrade_moves_the_counts_and_all_later_mastery(agreed, student, product):
    for right in (False, True, True):
        practise(student, product, right=right)
    _, before = agreed()
    regrade_as_right(Answer.objects.filter(status="incorrect"))
    cells, after = agreed()
    assert cells == [(3, 3)]
    assert after > before


def test_a_replay_that_commits_after_its_regrade_is_noticed(agreed, student, product):
    for _ in range(2):
        practise(student, product, right=True)
    Answer.objects.filter(step=1).update(replaced=True)
    _, before = agreed()
    rebuild_mastery(student.pk)
    assert agreed()[1] < before


def test_a_held_quiz_counts_at_once_but_moves_mastery_on_release(agreed, course, student, product):
    quiz = make_quiz(course, [product], show_scores=Release.HELD)
    attempt = sit(quiz, student, right=[0])
    assert agreed() == ([(1, 1)], [])
    practise(student, product, right=True)
    _, before = agreed()
    release(quiz, timezone.now(), solutions=True)
    attempt.refresh_from_db()
    settle(attempt, timezone.now())
    assert agreed()[1] > before


@pytest.mark.parametrize("scores", [Release.HELD, Release.AT_END])
def test_reopening_an_attempt_withdraws_its_answers(agreed, course, student, product, scores):
    attempt = sit(make_quiz(course, [product], show_scores=scores), student, right=[0])
    assert agreed()[0] == [(1, 1)]
    reopen(attempt, 10, at(5), despite_results=True)
    assert agreed() == ([], [])


def test_an_answer_that_commits_after_a_later_id_is_not_missed(
    agreed, student, product, monkeypatch
):
    monkeypatch.setattr(digests, "ids_commit_in_order", lambda: False)  # as on PostgreSQL
    for _ in range(3):
        practise(student, product, right=True)
    late = Answer.objects.get(step=2)
    Answer.objects.filter(pk=late.pk).delete()
    assert agreed()[0] == [(2, 2)]
    late.save()
    assert agreed()[0] == [(3, 3)]


def test_a_blank_is_not_right_but_does_not_start_its_topic(agreed, course, student, product):
    sit(make_quiz(course, [product]), student)
    assert agreed() == ([(1, 0)], [])


def test_a_deleted_account_leaves_nothing_behind(agreed, student, product):
    practise(student, product, right=True)
    agreed()
    student.delete()
    assert agreed() == ([], [])
    assert not Digest.objects.exists()


def test_the_chore_leaves_a_page_nothing_to_write(
    course, student, outsider, product, django_assert_num_queries
):
    for each in (student, outsider):
        practise(each, product, right=True)
    digests.refresh_some()
    assert [digest.student for digest in Digest.objects.all()] == [student]
    with django_assert_num_queries(2):
        assert len(digests.load([student.pk])[0]) == 1


def test_a_page_that_runs_out_of_time_says_so(
    course, instructor, student, classmate, product, monkeypatch
):
    for each in (student, classmate):
        practise(each, product, right=True)
    monkeypatch.setattr(digests, "PAGE_SECONDS", 0)
    monkeypatch.setattr(digests, "STUDENTS_A_BATCH", 1)
    assert "1 student are still being counted" in page(instructor, "course", course.pk).text
    assert "still being counted" not in page(instructor, "course", course.pk).text


def test_rebuild_restores_everything_that_derives_from_the_log(agreed, student, product):
    for right in (True, False, True):
        practise(student, product, right=right)
    Answer.objects.update(awaits_fold=False)
    figures, learner = agreed(), learner_of(student.pk)
    Digest.objects.update(packed=b"")
    Mastery.objects.update(state={"format": 0})
    Answer.objects.update(score=0.99)
    call_command("rebuild", stdout=io.StringIO())
    assert (agreed(), learner_of(student.pk)) == (figures, learner)
    assert SharedTerm.objects.filter(key="topic/gini").exists()
