import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import Template, Topic
from quizbank.bank.versions import publish, published
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.saving import save
from quizbank.quizzes.self_made import MOCKS, like_the_exam, on_topics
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


@pytest.fixture
def exam_bank(topics):
    """One question of each type on a topic of each section, weighted as the sections are."""
    marks = {"machine-learning": 13.3, "probability": 18.3, "linear-algebra": 10, "calculus": 7.3}
    several = PICK.replace("kind: choice", "kind: multiple")
    for section, weight in marks.items():
        Topic.objects.create(slug=f"on-{section}", title=section, section=section, weight=weight)
        for number, source in enumerate([PRODUCT, PICK, several]):
            source = re.sub("(?m)^id: .*", f"id: {section}-{number}", source)
            publish(re.sub("(?m)^topic: .*", f"topic: on-{section}", source), owner=None)
    return marks


@pytest.mark.parametrize(
    ("kind", "ones", "twos", "minutes"), [("gate", 5, 10, 45), ("mock", 13, 18, 90)]
)
def test_a_mock_says_what_it_is_and_then_is_that(exam_bank, student, kind, ones, twos, minutes):
    client = signed_in(student)
    page = client.get("/quizzes/ready-made/", {"kind": kind}).text
    assert f"out of {ones + 2 * twos}" in page
    assert not Attempt.objects.exists()
    attempt = started(client, "/quizzes/ready-made/", kind=kind)
    assert [question.marks for question in questions_of(attempt)] == [1] * ones + [2] * twos
    assert (attempt.gate_mode, attempt.scheme) == (True, "negative")
    assert attempt.deadline - attempt.started_at == timedelta(minutes=minutes)


def test_mocks_follow_the_exams_mix_without_compiling_the_bank(exam_bank):
    catalogue, marks, types = catalogue_for(None), Counter(), Counter()
    sections = {e.version_id: e.topic.removeprefix("on-") for e in catalogue.entries.values()}
    published.cache_clear()
    for seed in range(100):
        for slot in like_the_exam(MOCKS["mock"], catalogue, Random(seed)).plan.slots:
            marks[sections[slot.versions[0]]] += float(slot.marks) / 100
            types[slot.exam_type] += 1 / 3100
    assert marks == pytest.approx(exam_bank, abs=0.6)
    # 30 of the papers' 94 questions were numeric, and of machine learning's others 6 of 19 MSQ.
    expected = {"NAT": 30 / 94, "MCQ": 64 / 94 * 13 / 19, "MSQ": 64 / 94 * 6 / 19}
    assert types == pytest.approx(expected, abs=0.02)
    assert published.cache_info().misses == 0


def test_a_long_quiz_in_gate_mode_is_not_all_numeric_when_the_bank_mostly_is(exam_bank):
    for copy in range(9):
        source = PRODUCT.replace("id: product", f"id: product-{copy}")
        publish(source.replace("gini", "on-machine-learning"), owner=None)
    recipe = on_topics(
        "", catalogue_for(None), ["on-machine-learning"], Random(1), length=52, gate_mode=True
    )
    assert Counter(s.exam_type for s in recipe.plan.slots) == {"MCQ": 26, "MSQ": 12, "NAT": 14}


def test_the_sectional_test_goes_by_topics_weights_however_many_templates_each_has(client):
    for copy in range(9):
        publish(PRODUCT.replace("id: product", f"id: product-{copy}"), owner=None)
    Topic.objects.update(weight=1)
    Topic.objects.filter(slug="f1").update(weight=3)
    memo.forget_all()
    questions = questions_of(started(client, "/quizzes/ready-made/", kind="gate"))
    topics = Counter(question.variant.published.topic.slug for question in questions)
    assert topics == {"gini": 3, "entropy": 3, "f1": 9}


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
