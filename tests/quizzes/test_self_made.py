from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.site import memo
from tests.quizzes.sitting import change, make_quiz, right_answers, sit
from tests.support.bank import PICK, PRODUCT
from tests.support.cast import signed_in


@pytest.fixture
def client(small_bank, student):
    return signed_in(student)


def started(client, url, **form):
    attempt_id = client.post(url, form).url.split("/")[-2]
    return Attempt.objects.self_made().get(pk=attempt_id)


def served(attempt):
    return Counter(question.variant.published.template.id for question in questions_of(attempt))


def test_quick_ten_is_spread_over_what_the_student_may_practise(
    client, course, instructor, colleague
):
    publish(PRODUCT.replace("id: product", "id: kept"), owner=instructor)
    publish(PRODUCT.replace("id: product", "id: private"), owner=colleague)
    Template.objects.filter(slug="kept").update(quiz_only=True)
    attempt = started(client, "/quizzes/ready-made/", kind="quick")
    assert served(attempt).keys() == {"product", "chain", "pick"}
    assert sorted(served(attempt).values()) == [3, 3, 4]
    assert attempt.deadline - attempt.started_at == timedelta(minutes=30)
    assert started(client, "/quizzes/ready-made/", kind="gate") == attempt


def test_one_topic(client):
    assert served(started(client, "/quizzes/ready-made/", topic="gini")) == {"product": 5}


def test_the_weakest_topics_are_those_answered_wrongly(client, course, student, small_bank):
    sit(make_quiz(course, [small_bank["product"], small_bank["pick"]]), student, [0], wrong=[1])
    assert served(started(client, "/quizzes/ready-made/", kind="weakest")) == {"pick": 10}


def test_with_no_weak_topic_the_quiz_covers_all_and_says_so(client):
    attempt = started(client, "/quizzes/ready-made/", kind="weakest")
    assert (attempt.title, len(served(attempt))) == ("All topics, since none is weak", 3)


def test_the_sectional_test_has_gates_marks_and_question_types(client):
    several = PICK.replace("id: pick", "id: several").replace("kind: choice", "kind: multiple")
    publish(several, owner=None)
    attempt = started(client, "/quizzes/ready-made/", kind="gate")
    questions = questions_of(attempt)
    types = Counter(part.exam_type for q in questions for part in q.variant.reopen().parts)
    assert [question.marks for question in questions] == [1] * 5 + [2] * 10
    assert types == {"MCQ": 6, "MSQ": 3, "NAT": 6}
    assert (attempt.gate_mode, attempt.scheme, attempt.out_of) == (True, "negative", 25)


def test_the_sectional_test_is_shared_evenly_among_topics_however_many_templates_each_has(client):
    for copy in range(9):
        publish(PRODUCT.replace("id: product", f"id: product-{copy}"), owner=None)
    publish(PRODUCT.replace("id: product", "id: other").replace("gini", "f1"), owner=None)
    Template.objects.update(difficulty=2)  # which suits one mark and two
    Template.objects.filter(slug="pick").update(quiz_only=True)
    memo.forget_all()
    questions = questions_of(started(client, "/quizzes/ready-made/", kind="gate"))
    topics = Counter(question.variant.published.topic.slug for question in questions)
    assert topics == {"gini": 5, "entropy": 5, "f1": 5}


def test_a_students_own_choice(client):
    assert (
        "Tick at least one topic" in client.post("/quizzes/own/", {"length": 4, "minutes": 7}).text
    )
    attempt = started(
        client, "/quizzes/own/", topics=["gini", "f1"], length=4, minutes=7, gate_mode="on"
    )
    assert served(attempt) == {"product": 2, "pick": 2}
    assert (attempt.out_of, attempt.deadline - attempt.started_at) == (6, timedelta(minutes=7))


def test_with_no_questions_a_student_is_told_so(db, student):
    for kind in ["quick", "weakest", "gate"]:
        response = signed_in(student).post("/quizzes/ready-made/", {"kind": kind}, follow=True)
        assert 'class="notice error"' in response.text
    assert not Attempt.objects.exists()


def test_practising_what_went_wrong_draws_anew_and_keeps_quiz_only_templates_back(
    client, quiz, student
):
    attempt = sit(quiz, student, right=[1], wrong=[0])
    publish(PICK.replace("id: pick", "id: stand-in"), owner=None)
    Template.objects.filter(slug="pick").update(quiz_only=True)
    memo.forget_all()
    again = started(client, f"/quizzes/results/{attempt.pk}/practise/")
    assert served(again) == {"product": 1, "stand-in": 1}


def test_a_question_that_went_right_never_stands_in_for_one_that_went_wrong(
    client, course, small_bank, student
):
    kept = publish(PRODUCT.replace("id: product", "id: kept"), owner=None).template
    attempt = sit(make_quiz(course, [small_bank["product"], kept]), student, right=[0])
    Template.objects.filter(slug="kept").update(quiz_only=True)
    memo.forget_all()
    page = client.post(f"/quizzes/results/{attempt.pk}/practise/", follow=True).text
    assert "kept for quizzes, and their topics have no others" in page


def test_a_student_may_have_a_practice_quizs_late_answers_marked(client):
    attempt = started(client, "/quizzes/ready-made/", topic="gini")
    now = timezone.now()
    save(attempt, [], now, submit=True)
    save(settle(attempt, now), [change(0, now, **right_answers(questions_of(attempt)[0]))], now)
    url = f"/quizzes/results/{attempt.pk}/"
    assert "kept, but not marked" in client.get(url).text
    assert "<dd data-score>1 / 5</dd>" in client.post(url + "late/", follow=True).text
