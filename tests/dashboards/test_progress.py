from datetime import timedelta

from django.utils import timezone

from grading.mastery import Learner
from grading.mastery.learner import TopicRecord
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.versions import publish
from quizbank.dashboards.today import tasks_for
from tests.dashboards.support import page, practise
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import PRODUCT


def tasks(student):
    return [(task.verb, task.title) for task in page(student, "student").context["tasks"]]


def test_a_newcomer_is_told_where_to_start(outsider, small_bank):
    assert tasks(outsider) == [("Start", "Gini impurity")]


def test_an_open_quiz_comes_first_until_it_is_done(course, student, product):
    quiz = make_quiz(course, [product])
    make_quiz(course, [product], title="Later", opens_at=timezone.now() + timedelta(days=1))
    assert [task for task in tasks(student) if task[0] == "Open"] == [("Open", "Week 3")]
    assert tasks(student)[0] == ("Open", "Week 3")
    sit(quiz, student, right=[0])
    assert tasks(student)[0] == ("Continue", "Gini impurity")


def test_a_review_that_is_due_comes_before_a_weak_topic(student, small_bank):
    now = timezone.now()
    rows = {
        "gini": TopicRecord(score=0.1, answers=3, right=1, doubt=0.3),
        "entropy": TopicRecord(score=0.9, answers=9, right=9, due_at=now.timestamp() - 1),
    }
    found = tasks_for(student, Learner(topic_rows=rows), catalogue_for(student), [], now)
    assert [(task.verb, task.value) for task in found] == [
        ("Review", "entropy"),
        ("Practise", "gini"),
        ("Start", "f1"),
    ]


def test_a_mistake_is_listed_once_it_recurs_with_a_way_to_practise_it(student, product):
    button = f'name="template" value="{product.pk}"'
    practise(student, product, right=False)
    assert button not in page(student, "student").text
    latest = practise(student, product, right=False)
    text = page(student, "student").text
    assert "2 times in “A product”" in text
    assert button in text
    assert f'<a href="{latest.url}">Added</a>' in text


def recurring(student):
    found = page(student, "student").context["recurring"]
    return [(each.mistake.label, each.mistake.times, each.questions) for each in found]


def test_one_mistake_in_different_questions_recurs(student, topics):
    for number, topic in enumerate(["gini", "gini", "gini", "svm"]):
        source = PRODUCT.replace("id: product", f"id: p{number}").replace("gini", topic)
        practise(student, publish(source, owner=None).template, right=False)
    assert recurring(student) == [("Added", 3, 3)]


def test_a_mistake_is_cleared_by_two_right_answers_and_returns_if_made_again(student, product):
    for right in (False, False, True):
        practise(student, product, right=right)
    assert recurring(student) == [("Added", 2, 1)]
    practise(student, product, right=True)
    assert recurring(student) == []
    practise(student, product, right=False)
    assert recurring(student) == [("Added", 3, 1)]


def test_the_topic_that_cost_marks_leads_and_a_blank_is_not_counted(course, student, small_bank):
    quiz = make_quiz(course, [small_bank[name] for name in ("product", "pick", "chain")])
    sit(quiz, student, right=[0], wrong=[1], now=timezone.now())
    progress = page(student, "student")
    assert [(task.value, task.why) for task in progress.context["tasks"]] == [
        ("f1", "One of your weakest. 0 of 1 answer right so far."),
        ("gini", "Going well, but it needs more answers. 1 of 1 answer right so far."),
        ("entropy", "You have no score in this topic yet."),
    ]
    assert "with 2 answers counted" in progress.text
    assert "4 first tries, of which mastery counts 2" in progress.text
