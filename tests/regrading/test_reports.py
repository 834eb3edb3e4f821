import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt, Release
from quizbank.quizzes.releasing import release
from quizbank.quizzes.settling import questions_of
from quizbank.regrading.models import Report
from quizbank.regrading.reports import LONGEST_MESSAGE, MOST_AN_HOUR
from quizbank.site import memo
from tests.quizzes.conftest import THIRDS
from tests.quizzes.sitting import at, make_quiz
from tests.regrading.repairing import (
    answer,
    keyed_answers,
    repair,
    true_answers,
)
from tests.support.bank import Practising
from tests.support.cast import signed_in


def send(student, variant_id, message="The key looks <b>wrong</b>."):
    url = reverse("regrading:report", args=[variant_id])
    return signed_in(student).post(url, {"message": message}, follow=True)


def report_on(attempt):
    send(attempt.student, questions_of(attempt)[0].variant_id)
    return reverse("regrading:handle", args=[Report.objects.latest("pk").pk])


def report_practice(student, template):
    send(student, Practising(signed_in(student), template).id)
    return reverse("regrading:handle", args=[Report.objects.latest("pk").pk])


def test_a_report_goes_to_the_course_or_else_the_owner_or_else_the_administrator(
    instructor, colleague, administrator, student, outsider, course, faulty, small_bank
):
    shared = publish(THIRDS, owner=colleague).template
    Template.objects.update(shared=True)
    memo.forget_all()
    built_in = small_bank["chain"]
    expected = {
        report_on(answer(make_quiz(course, [built_in]), student, true_answers)): instructor,
        report_practice(student, faulty): instructor,
        report_practice(outsider, faulty): instructor,
        report_practice(student, shared): colleague,
        report_practice(student, built_in): administrator,
    }
    for user in (instructor, colleague, administrator, student):
        client = signed_in(user)
        for url, handler in expected.items():
            assert client.get(url).status_code == (200 if user == handler else 404)
    assert [report.course for report in Report.objects.order_by("pk")] == [course] * 2 + [None] * 3
    assert "Outsider" not in signed_in(instructor).get(reverse("regrading:inbox")).text


def test_the_handler_is_told_and_replies_and_the_student_is_told_once(
    instructor, student, course, quiz
):
    attempt = answer(quiz, student, true_answers)
    url = report_on(attempt)
    teacher, learner = signed_in(instructor), signed_in(student)
    for page in ("/practice/", "/courses/", f"/courses/{course.pk}/"):
        assert "1 problem report" in teacher.get(page).text
    page = teacher.get(url).text
    typed = true_answers(questions_of(attempt)[0].variant.reopen().values)
    assert f'value="{typed["total"]}"' in page
    assert "&lt;b&gt;wrong" in page

    teacher.post(url, {"reply": "You are <i>right</i>."})

    assert "problem report" not in teacher.get("/practice/").text
    assert "a reply to your report" in learner.get("/practice/").text
    assert "You are &lt;i&gt;right" in learner.get("/reports/").text
    assert "a reply to your report" not in learner.get("/practice/").text


def test_one_reply_can_answer_the_courses_other_reports_on_the_template(
    instructor, student, classmate, quiz, faulty, other_course
):
    Template.objects.update(shared=True)
    report_on(answer(make_quiz(other_course, [faulty]), student, true_answers))
    report_on(answer(quiz, classmate, true_answers))
    url = report_on(answer(quiz, student, true_answers))
    signed_in(instructor).post(url, {"reply": "Fixed.", "to_all": "on"})
    assert [report.reply for report in Report.objects.order_by("pk")] == ["", "Fixed.", "Fixed."]


def test_reporting_in_a_quiz_shows_no_marking_and_leaves_the_attempt_alone(
    instructor, student, quiz
):
    attempt = answer(quiz, student, lambda _: {"total": "123456"}, timezone.now(), submit=False)
    served = questions_of(attempt)[0].variant
    link = reverse("regrading:report", args=[served.pk])
    assert link in signed_in(student).get(f"/quizzes/attempts/{attempt.pk}/").text
    before = list(Attempt.objects.values())

    page = send(student, served.pk).text + signed_in(student).get("/reports/").text

    assert list(Attempt.objects.values()) == before
    assert "still running" in page
    assert "What is their sum?" in page
    assert 'value="123456"' in page
    assert "Incorrect" not in page
    assert f">{keyed_answers(served.reopen().values)['total']}<" not in page
    handled = reverse("regrading:handle", args=[Report.objects.get().pk])
    assert 'value="123456"' in signed_in(instructor).get(handled).text


def test_the_report_page_shows_the_options_and_the_choice_but_not_which_is_right(
    student, small_bank
):
    question = Practising(signed_in(student), small_bank["pick"])
    options = question.served.reopen().parts[0].options
    odd = next(option for option in options if int(option.text) % 2)
    question.answer(even=odd.letter)
    page = question.client.get(reverse("regrading:report", args=[question.id])).text
    assert all(f"<span>{option.text}</span>" in page for option in options)
    assert f'value="{odd.letter}" checked' in page
    assert page.count('class="option"') == 4
    assert not any(words in page for words in ("Incorrect", "left over", "halves"))


@pytest.mark.parametrize("early", ["", "on"])
def test_a_reply_waits_for_the_solutions_unless_it_is_sent_early(
    instructor, student, course, faulty, early
):
    quiz = make_quiz(course, [faulty], show_solutions=Release.HELD)
    url = report_on(answer(quiz, student, true_answers))
    signed_in(instructor).post(url, {"reply": "Add them up.", "early": early})
    assert ("Add them up." in signed_in(student).get("/reports/").text) == bool(early)
    release(quiz, at(5), solutions=True)
    assert "Add them up." in signed_in(student).get("/reports/").text


def test_near_misses_come_only_from_the_handlers_course(
    instructor, student, classmate, outsider, course, other_course, topics
):
    def typing(ending):
        return lambda values: {"third": f"{values['n'] // 3}{ending}"}

    template = publish(THIRDS, owner=None).template
    quiz = make_quiz(course, [template], attempts_allowed=2)
    answer(quiz, classmate, typing(".351"))
    answer(quiz, classmate, typing("000.352"))
    answer(make_quiz(other_course, [template]), student, typing(".353"))
    stranger = Practising(signed_in(outsider), template)
    stranger.answer(**typing(".354")(stranger.values))

    page = signed_in(instructor).get(report_on(answer(quiz, student, typing(".33")))).text

    assert [f".35{n}</code>" in page for n in (1, 2, 3, 4)] == [True, False, False, False]
    assert "1 of 3 right" in page


def test_only_ones_own_question_can_be_reported(student, classmate, small_bank):
    theirs = Practising(signed_in(classmate), small_bank["chain"])
    assert reverse("regrading:report", args=[theirs.id]) in theirs.page()
    assert send(student, theirs.id).status_code == 404


def test_reports_are_bounded_and_a_refused_message_stays_in_its_box(student, small_bank):
    first, second = (Practising(signed_in(student), small_bank["chain"]).id for _ in range(2))
    assert "at most 2000" in send(student, first, "x" * (LONGEST_MESSAGE + 1)).text
    assert "is required" in send(student, first, " ").text
    assert all("is sent" in send(student, first, "Twice").text for _ in range(2))
    assert "Once more</textarea>" in send(student, first, "Once more").text
    assert Report.objects.count() == 1

    now = timezone.now()
    for _ in range(MOST_AN_HOUR - 1):
        student.reports.create(variant_id=first, sent_at=now, replied_at=now)
    page = send(student, second, "One too many").text
    assert "20 reports an hour" in page
    assert "One too many</textarea>" in page


def test_lists_take_the_same_queries_however_long(instructor, student, course, faulty):
    def queries_after(count):
        for _ in range(count):
            report_practice(student, faulty)
            report_on(answer(make_quiz(course, [faulty]), student, true_answers))
        repair(instructor, course, faulty, "award")
        teacher, learner = signed_in(instructor), signed_in(student)
        with CaptureQueriesContext(connection) as queries:
            teacher.get(reverse("regrading:inbox"))
            teacher.get(reverse("regrading:course-regrades", args=[course.pk]))
            learner.get("/reports/")
        return len(queries)

    assert queries_after(1) == queries_after(3)


def test_deleting_an_account_erases_its_reports_and_keeps_the_log_of_repairs(
    instructor, student, course, quiz, faulty
):
    report_on(answer(quiz, student, true_answers))
    repair(instructor, course, faulty, "award")
    student.delete()
    assert not Report.objects.exists()
    assert not course.rulings.get().regraded.exists()
