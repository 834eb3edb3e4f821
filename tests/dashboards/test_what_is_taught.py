"""A dashboard keeps to the course's own topics, and says how it judged."""

from datetime import timedelta

import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from quizbank.answers.mastery import learner_of
from quizbank.bank.models import Topic
from quizbank.quizzes.models import Quiz
from tests.dashboards.support import page, practise
from tests.quizzes.sitting import make_quiz, sit


def teach(course, **days_ago):
    for slug, days in days_ago.items():
        day = timezone.now().date() - timedelta(days)
        course.schedule.create(topic=Topic.objects.get(slug=slug), taught_from=day)


def test_the_class_is_judged_on_what_has_been_taught(course, instructor, student, small_bank):
    teach(course, f1=9, entropy=2, gini=-5)
    sit(make_quiz(course, [small_bank["pick"]]), student, right=[0])
    for _ in range(8):
        practise(student, small_bank["product"], right=False)
    summary = page(instructor, "course", course.pk).context
    assert [row.topic.slug for row in summary["topics"]] == ["f1", "entropy", "gini"]
    assert (summary["hardest"], summary["attention"].stuck) == (None, [])

    def overall(**query):
        rows = page(instructor, "heat-map", course.pk, **query).context["rows"]
        return next(row.overall for row in rows if row.student.id == student.pk)

    assert overall() == pytest.approx(learner_of(student.pk).record("f1").score / 2)
    assert overall(measure="right") == 1


def test_practice_outside_the_schedule_stays_off_the_dashboard(
    course, instructor, student, small_bank
):
    teach(course, entropy=2)
    practise(student, small_bank["product"], right=False)
    sit(make_quiz(course, [small_bank["pick"]]), student, right=[0])
    summary = page(instructor, "course", course.pk).context
    assert [row.topic.slug for row in summary["topics"]] == ["entropy", "f1"]
    assert (summary["answers"], summary["untouched"], summary["mistakes"]) == (1, [], [])


def test_without_a_schedule_mathematics_shows_only_once_the_course_asks_it(
    course, instructor, student, product
):
    Topic.objects.filter(slug="gini").update(section="calculus")
    practise(student, product, right=True)

    def topics():
        return {
            topic.slug for topic in page(instructor, "course", course.pk).context["cohort"].topics
        }

    assert topics() == {"entropy", "f1"}
    sit(make_quiz(course, [product]), student, right=[0])
    assert topics() == {"entropy", "f1", "gini"}


def test_the_topic_to_go_over_names_its_threshold(course, instructor, student, small_bank):
    templates = [small_bank["pick"]] * 6 + [small_bank["product"]] * 3
    sit(make_quiz(course, templates), student, right=[0, 1, 2, 3, 6], wrong=[4, 5, 7, 8])
    summary = page(instructor, "course", course.pk)
    assert summary.context["hardest"].topic.slug == "f1"
    assertContains(summary, "that have 5 answers or more, it has the lowest share")


def test_a_quiz_that_was_sat_keeps_its_results_when_unpublished(
    course, instructor, student, product
):
    quiz = make_quiz(course, [product], title="Week 1")
    sit(quiz, student, right=[0])
    practise(student, product, right=False)
    Quiz.objects.update(published=False)
    assertContains(page(instructor, "quizzes", course.pk), "Week 1")
    assert page(instructor, "course", course.pk, quiz=quiz.pk).context["answers"] == 1
    assertNotContains(page(instructor, "course", course.pk, quiz=quiz.pk + 1), "Right first time")


def test_a_small_class_sees_counts_in_the_question_table(
    course, instructor, student, classmate, product
):
    quiz = make_quiz(course, [product])
    sit(quiz, student, right=[0])
    sit(quiz, classmate, wrong=[0])
    assertContains(page(instructor, "quiz", quiz.pk), "1 of 2 got full marks")
    assertContains(page(instructor, "question", quiz.pk, product.pk), "1 of 2 got full marks")
