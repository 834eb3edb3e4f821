"""A small class that has met little of the syllabus."""

import pytest

from quizbank.answers.mastery import learner_of
from quizbank.courses.models import Membership
from tests.dashboards.support import page
from tests.quizzes.sitting import make_quiz, sit
from tests.support.cast import make_user


@pytest.fixture
def sitters(course, student, classmate):
    extras = [make_user(f"Extra {n}") for n in range(3)]
    Membership.objects.bulk_create(Membership(course=course, user=each) for each in extras)
    return [student, classmate, *extras]


def test_the_topic_that_the_class_has_met_leads_and_alone_is_averaged(
    course, instructor, student, sitters, small_bank
):
    """F1 is taught. One student runs ahead into Gini impurity, and nobody meets entropy."""
    quiz = make_quiz(course, [small_bank["pick"]])
    for each in sitters[1:]:
        sit(quiz, each, right=[0])
    sit(quiz, student, wrong=[0])
    sit(make_quiz(course, [small_bank["product"]] * 5), student, right=[0], wrong=[1, 2, 3, 4])
    scores = {each.pk: learner_of(each.pk).record("f1").score for each in sitters}

    for measure in ("right", ""):
        heat_map = page(instructor, "heat-map", course.pk, measure=measure).context
        assert [topic.slug for topic in heat_map["grid"].topics] == ["f1", "gini"]
    assert {row.student.id: row.overall for row in heat_map["rows"]} == pytest.approx(scores)
    trends = page(instructor, "trends", course.pk).context
    assert trends["trend"].last.mastery == pytest.approx(sum(scores.values()) / 5)
    assert len(trends["small"]) == 2
    summary = page(instructor, "course", course.pk).context
    assert [row.topic.slug for row in summary["topics"]] == ["f1", "gini"]
    assert summary["untouched"] == ["Entropy and information gain"]
    assert (summary["hardest"].topic.slug, summary["hardest"].share) == ("f1", 0.8)


def test_full_marks_leave_nothing_to_go_over_and_no_topic_weak(
    course, instructor, student, product
):
    sit(make_quiz(course, [product] * 5), student, right=range(5))
    assert "Nothing to go over" in page(instructor, "course", course.pk).text
    progress = page(student, "student")
    assert "weakest" not in progress.text
    assert "Nearly mastered" not in progress.text
    score = learner_of(student.pk).record("gini").score
    assert progress.context["trend"].last.mastery == pytest.approx(score)
