from fractions import Fraction

import pytest
from django.utils import timezone

from grading.mastery import item_prior
from quizbank.answers.mastery import history_of, learner_of, rebuild_mastery
from quizbank.answers.models import Answer, Ruling, SharedTerm
from quizbank.answers.terms import fold_waiting, relearn_replaced
from quizbank.bank.versions import publish
from quizbank.dashboards import digests
from quizbank.dashboards.models import Digest
from quizbank.quizzes.models import Release
from quizbank.quizzes.releasing import release
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.site import periodic
from tests.quizzes.sitting import NOON, at, make_quiz, sit
from tests.regrading.repairing import (
    WRONG_CHAIN,
    answer,
    keyed_answers,
    preview,
    publish_copy,
    record_of,
    repair,
    score_of,
    sit_again,
    true_answers,
)
from tests.support.bank import CHAIN, PICK, Practising
from tests.support.cast import signed_in


def statuses(student):
    answers = Answer.objects.current().filter(student=student).order_by("try_number", "part")
    return [each.status for each in answers]


def test_scores_and_mastery_end_as_if_the_key_had_been_right(
    instructor, course, quiz, faulty, correct, student, classmate
):
    wronged = answer(quiz, student, true_answers, NOON)
    assert (wronged.score, statuses(student)) == (1, ["incorrect", "follow_through"])
    correct()
    answer(quiz, classmate, true_answers, NOON)

    previewed = preview(instructor, course, faulty)
    assert score_of(wronged) == 1
    assert "1 → <strong data-new-score>2<" in previewed.page
    assert f"data-new-mastery>{int(100 * record_of(classmate).score)}%<" in previewed.page
    previewed.apply()

    assert score_of(wronged) == 2
    assert learner_of(student.pk) == learner_of(classmate.pk)


def test_the_log_only_grows_and_the_repair_is_logged(
    instructor, course, quiz, faulty, correct, student
):
    attempt = answer(quiz, student, true_answers)
    kept = ("pk", "typed", "status", "step", "effective_at", "evidence")
    before = list(Answer.objects.values_list(*kept))
    served = questions_of(attempt)[0].variant
    correct()

    landed = preview(instructor, course, faulty).apply("The key subtracted.")

    assert list(Answer.objects.filter(replaced=True).values_list(*kept)) == before
    assert [(a.step, a.effective_at) for a in history_of(student.pk)] == [r[3:5] for r in before]
    assert questions_of(attempt)[0].variant.record == served.record
    assert questions_of(attempt)[0].variant.version == served.version
    logged = Ruling.objects.get()
    assert (logged.author, logged.reason) == (instructor, "The key subtracted.")
    replaced = logged.regraded.get()
    assert (replaced.old_score, replaced.new_score) == (1, 2)
    assert "1 → 2" in signed_in(instructor).get(landed.url).text
    for page in (f"/quizzes/results/{attempt.pk}/", "/reports/"):
        text = signed_in(student).get(page).text
        assert "The mark went from 1 to 2." in text
        assert "Reason: The key subtracted." in text


def test_later_answers_are_replayed_as_a_rebuild_would(
    instructor, course, quiz, faulty, correct, student, small_bank
):
    answer(quiz, student, true_answers)
    for _ in range(2):
        later = Practising(signed_in(student), small_bank["chain"])
        later.answer(**true_answers(later.values))
    before = [each.score for each in history_of(student.pk)]
    correct()

    repair(instructor, course, faulty)

    after = [each.score for each in history_of(student.pk)]
    assert all(new > old for old, new in zip(before, after, strict=True))
    rebuilt = rebuild_mastery(student.pk)
    assert rebuilt.before == rebuilt.after
    assert [each.score for each in history_of(student.pk)] == after


def test_the_dashboards_follow(instructor, course, quiz, faulty, correct, student):
    def digest():
        digests.refresh([student.pk])
        return bytes(Digest.objects.get().packed)

    answer(quiz, student, true_answers)
    before = digest()
    correct()
    repair(instructor, course, faulty)
    after = digest()
    Digest.objects.all().delete()
    assert before != after == digest()


@pytest.mark.parametrize(("never_lower", "score"), [("on", 2), ("", 1)])
def test_a_score_is_lowered_only_if_allowed_and_grading_afresh_agrees(
    instructor, course, quiz, faulty, correct, student, never_lower, score
):
    attempt = answer(quiz, student, keyed_answers)
    correct()
    repair(instructor, course, faulty, never_lower=never_lower)
    assert score_of(attempt) == sit_again(attempt) == score
    assert record_of(student).right == 0
    assert signed_in(student).get(f"/quizzes/results/{attempt.pk}/").status_code == 200


def test_the_site_unlearns_that_the_item_was_hard(
    instructor, course, quiz, faulty, correct, student, classmate
):
    def ease():
        return SharedTerm.objects.get(key=f"item/{faulty.pk}/total").mean

    for each in (student, classmate):
        answer(quiz, each, true_answers)
    fold_waiting()
    assert ease() < item_prior(faulty.difficulty).mean
    correct()
    repair(instructor, course, faulty)
    assert ease() > item_prior(faulty.difficulty).mean
    assert fold_waiting() == 0


def test_a_server_killed_just_after_a_regrade_leaves_no_stale_difficulty(
    instructor, course, quiz, faulty, correct, student, monkeypatch
):
    answer(quiz, student, true_answers)
    fold_waiting()
    correct()
    monkeypatch.setattr("quizbank.regrading.applying.relearn_replaced", lambda: None)
    repair(instructor, course, faulty)
    terms, prior = SharedTerm.objects.filter(key__endswith="/total"), item_prior(faulty.difficulty)
    assert terms.get().mean < prior.mean
    assert relearn_replaced in [job.work for job in periodic.jobs]
    relearn_replaced()
    assert terms.get().mean > prior.mean


def test_an_attempt_under_way_shows_the_same_paper_but_is_graded_by_the_repair(
    instructor, course, quiz, faulty, correct, student
):
    now = timezone.now()
    attempt = answer(quiz, student, true_answers, now, submit=False)
    correct(CHAIN.replace("Take", "Consider"))
    previewed = preview(instructor, course, faulty)
    assert "1 attempt is under way" in previewed.page
    assert "wording differs" in previewed.page
    previewed.apply()

    paper = signed_in(student).get(f"/quizzes/attempts/{attempt.pk}/").text
    assert "Take" in paper
    assert "Consider" not in paper
    assert "The key subtracted" not in paper + signed_in(student).get("/reports/").text
    save(attempt, [], now, submit=True)  # with a copy of the attempt from before the repair
    assert settle(attempt, now).score == 2


def test_a_reopened_attempt_is_graded_by_the_repair(
    instructor, course, quiz, faulty, correct, student
):
    attempt = answer(quiz, student, true_answers)
    correct()
    repair(instructor, course, faulty)
    assert sit_again(attempt) == 2


def test_withheld_results_stay_withheld_and_move_mastery_on_release(
    instructor, course, faulty, correct, student
):
    quiz = make_quiz(course, [faulty], show_scores=Release.HELD, show_solutions=Release.HELD)
    attempt = answer(quiz, student, true_answers)
    correct()
    repair(instructor, course, faulty)

    def pages():
        client = signed_in(student)
        return client.get(f"/quizzes/results/{attempt.pk}/").text + client.get("/reports/").text

    assert "Marked again" not in pages()
    assert "were marked again" not in pages()
    assert record_of(student).answers == 0
    release(quiz, at(5), solutions=False)
    assert "before this attempt's score was shown" in pages()
    assert "The mark went" not in pages()
    assert "The key subtracted" not in pages()
    assert record_of(student).right == 2


def test_a_retry_that_the_wrong_key_provoked_is_struck_out(
    instructor, course, faulty, correct, student
):
    question = Practising(signed_in(student), faulty)
    question.answer(**true_answers(question.values))
    question.answer(total="5")
    assert not question.served.finished
    correct()

    repair(instructor, course, faulty, practice="on")

    assert statuses(student) == ["correct", "correct"]
    assert question.served.finished
    assert record_of(student).right == 2
    assert "Reason: The key subtracted." in question.page()


def test_a_retry_that_was_right_counts_as_a_retry_and_follow_through_uses_its_own_check(
    instructor, course, faulty, correct, student
):
    question = Practising(signed_in(student), faulty)
    question.answer(total="500", triple="1500")
    question.answer(total=true_answers(question.values)["total"])
    correct()
    repair(instructor, course, faulty, practice="on")
    assert statuses(student) == ["incorrect", "follow_through", "correct", "incorrect"]
    assert record_of(student).right == 0
    question.answer(**true_answers(question.values))
    assert question.served.finished


def test_a_copy_corrects_a_built_in_template(instructor, course, topics, student):
    built_in = publish(WRONG_CHAIN, owner=None).template
    quiz = make_quiz(course, [built_in])
    attempt = answer(quiz, student, true_answers)
    copy = publish_copy(CHAIN.replace("id: chain", "id: my-chain"), built_in, instructor)

    repair(instructor, course, built_in, version=copy.pk)

    assert score_of(attempt) == 2
    assert {each.template for each in history_of(student.pk)} == {copy.template}


def test_a_corrected_choice_keeps_the_order_shown_and_undoes_the_penalty(
    instructor, course, topics, student
):
    wrong = PICK.replace("        correct: true\n", "").replace(
        "+ 1 }}'\n", "+ 1 }}'\n        correct: true\n"
    )
    template = publish(wrong, owner=instructor).template
    attempt = sit(make_quiz(course, [template], scheme="negative"), student, right=[0])
    assert attempt.score == Fraction(-2, 3)
    publish(PICK, owner=instructor)
    repair(instructor, course, template)
    assert score_of(attempt) == 2


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (
            CHAIN.replace("question:", "  c: integer(1, 5)\nquestion:"),
            "No values of <code>c</code> were drawn",
        ),
        (CHAIN.replace("Take", "See {{ 1 / (a - a) }}"), "zero"),
    ],
)
def test_a_variant_that_cannot_be_rederived_is_listed_and_left_alone(
    instructor, course, quiz, faulty, correct, student, source, reason
):
    attempt = answer(quiz, student, true_answers)
    correct(source)
    previewed = preview(instructor, course, faulty)
    assert "1 question cannot take this fix" in previewed.page
    assert reason in previewed.page
    assert "Apply the fix" not in previewed.page
    assert score_of(attempt) == 1
