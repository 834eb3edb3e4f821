from django.utils import timezone

from grading.mastery import Learner
from grading.mastery.learner import TopicRecord
from quizbank.answers.models import Mastery
from quizbank.bank.versions import publish
from tests.dashboards.support import page, practise
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import PRODUCT


def test_a_newcomer_is_told_where_to_start(outsider, small_bank):
    assert 'href="/today/"' in page(outsider, "student").text.split("<main")[1]


def test_a_score_just_under_a_levels_mark_is_not_shown_as_that_mark(student, product):
    practise(student, product, right=True)
    rows = {"gini": TopicRecord(score=0.497, answers=3, right=3)}
    Mastery.objects.update(state=Learner(topic_rows=rows).dump())
    assert "Learning, 49%" in page(student, "student").text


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
    assert [row.topic.slug for row in progress.context["weak"]] == ["f1"]
    assert "with 2 answers counted" in progress.text
    assert "4 first tries, of which mastery counts 2" in progress.text
