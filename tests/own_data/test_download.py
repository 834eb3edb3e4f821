import json

from django.db import models
from django.utils import timezone

from quizbank.quizzes.releasing import release
from quizbank.regrading.models import Report
from tests.quizzes.sitting import NOON, make_quiz, sit
from tests.support.bank import Practising
from tests.support.cast import signed_in


def downloaded(user):
    return json.loads(signed_in(user).post("/account/data/").getvalue())


def test_it_holds_their_own_work_and_no_key(course, student, classmate, small_bank):
    question = Practising(signed_in(student), small_bank["product"])
    question.answer(product="7")
    Practising(signed_in(classmate), small_bank["product"]).answer(product="8")
    data = downloaded(student)
    assert data["account"]["email"] == student.email
    assert [each["course"] for each in data["courses"]] == ["Machine Learning"]
    assert [(each["typed"], each["status"]) for each in data["answers"]] == [("7", "incorrect")]
    assert [(each["answers"], each["right"]) for each in data["mastery"]] == [(1, 0)]
    a, b = question.values["a"], question.values["b"]
    assert data["variants"][0]["question"] == f"Take {a} and {b}."
    assert str(a * b) not in json.dumps(data["variants"][0]["parts"])
    assert student.password not in json.dumps(data)


def test_results_appear_only_as_they_are_released(course, student, small_bank):
    quiz = make_quiz(course, small_bank.values(), show_scores="held", show_solutions="held")
    attempt = sit(quiz, student, right=[1], wrong=[0])
    reply = {"reply": "The key is 9.", "replied_at": NOON}
    variant = attempt.questions.first().variant
    Report.objects.create(student=student, variant=variant, message="Odd", sent_at=NOON, **reply)

    held = downloaded(student)
    (sat,) = held["attempts"]
    assert sat["questions"][0]["typed"] == {"product": "7"}
    assert {sat["score"], *(question["score"] for question in sat["questions"])} == {None}
    assert held["answers"] == held["mastery"] == held["variants"] == []
    assert student.attempts.get().released_at is None

    release(quiz, timezone.now(), solutions=False)
    scored = downloaded(student)
    assert [question["score"] for question in scored["attempts"][0]["questions"]] == [0, 2, 0]
    assert (scored["answers"], scored["reports"][0]["reply"]) == ([], None)
    assert student.attempts.get().released_at is not None

    release(quiz, timezone.now(), solutions=True)
    solved = downloaded(student)
    assert (len(solved["answers"]), solved["reports"][0]["reply"]) == (4, "The key is 9.")


def test_every_table_of_personal_rows_has_a_section(student):
    """If this fails for a new table, add it to the download, or say here why it is not there."""
    sections = {
        "accounts.Identity": "sign_ins",
        "answers.Answer": "answers",
        "answers.Mastery": "mastery",
        "answers.ServedVariant": "variants",
        "bank.Draft": "drafts",
        "bank.Picture": "pictures",
        "courses.ClassMail": "mail_to_students",
        "courses.StaffInvitation": "staff_invited",
        "homework.HomeworkDates": "other_dates",
        "homework.Milestone": "milestones",
        "homework.Solved": "homework",
        "lti.Launch": "sign_ins",  # what an LMS said of one within the last hour
        "quizzes.QuizDates": "other_dates",
        "courses.Membership": "courses",
        "dashboards.Digest": "answers",  # a packed copy of them
        "quizzes.Attempt": "attempts",
        "today.Goal": "goal",
        "today.Day": "sessions",
        "practice.Bookmark": "bookmarks",
        "regrading.Report": "reports",
    }
    assert sections.keys() == {
        relation.related_model._meta.label
        for relation in student._meta.get_fields(include_hidden=True)
        if getattr(relation, "on_delete", None) is models.CASCADE
    }
    assert set(sections.values()) <= downloaded(student).keys()
