from random import Random

import pytest
from django.utils import timezone

from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.courses.models import Course, Membership
from quizbank.quizzes.models import Release
from quizbank.quizzes.releasing import release
from quizbank.quizzes.starting import start
from tests.dashboards.support import page, practise
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in


def test_only_the_courses_instructors_open_its_pages(
    course, instructor, colleague, administrator, student, product
):
    quiz, variant = make_quiz(course, [product]), practise(student, product, right=True).id
    sit(quiz, student, right=[0])
    question = page(instructor, "question", quiz.pk, product.pk).context
    group = question["parts"][0].sections["Results"][0]
    pages = [(name, course.pk) for name in ("course", "heat-map", "trends", "quizzes", "answers")]
    pages += [("one-student", course.pk, student.pk), ("variant", course.pk, variant)]
    pages += [("quiz", quiz.pk), ("band", quiz.pk, 9), ("question", quiz.pk, product.pk)]
    pages += [("group", quiz.pk, product.pk, group.key)]
    for each in pages:
        readers = (instructor, colleague, administrator, student)
        assert [page(reader, *each).status_code for reader in readers] == [200, 404, 404, 404]


def test_another_courses_quiz_is_nowhere_to_be_seen(course, instructor, student, product):
    other = Course.objects.create(name="Statistics")
    Membership.objects.create(course=other, user=student)
    quiz = make_quiz(other, [product], title="Elsewhere")
    variant = sit(quiz, student, wrong=[0]).questions.get().variant_id
    assert page(instructor, "variant", course.pk, variant).status_code == 404
    for query in ({}, {"quiz": quiz.pk}, {"student": student.pk}):
        assert page(instructor, "answers", course.pk, **query).context["count"] == 0
    own_page = page(instructor, "one-student", course.pk, student.pk)
    assert "Elsewhere" not in own_page.text
    assert own_page.context["topics"] == []


def test_those_outside_the_course_are_not_shown(course, instructor, student, outsider, product):
    quiz = make_quiz(course, [product])
    sit(quiz, student, right=[0])
    variants = {each: practise(each, product, right=True).id for each in (student, outsider)}
    course.memberships.filter(user=student).update(removed_at=timezone.now())
    assert page(instructor, "answers", course.pk).context["count"] == 0
    assert page(instructor, "quiz", quiz.pk).context["finished"] == 0
    for each, variant in variants.items():
        assert page(instructor, "variant", course.pk, variant).status_code == 404
        assert page(instructor, "one-student", course.pk, each.pk).status_code == 404
        assert page(instructor, "answers", course.pk, student=each.pk).status_code == 404


def test_a_question_with_no_answer_yet_is_not_opened(course, instructor, student, product):
    practised = Practising(signed_in(student), product).id
    running = start(make_quiz(course, [product]), student, timezone.now(), Random(1))
    for variant in (running.questions.get().variant_id, practised):
        assert page(instructor, "variant", course.pk, variant).status_code == 404


@pytest.mark.parametrize("withheld", ["show_scores", "show_solutions"])
def test_a_student_sees_nothing_that_is_withheld(course, student, product, withheld):
    now = timezone.now()
    quiz = make_quiz(course, [product] * 3, **{withheld: Release.HELD})
    attempt = sit(quiz, student, right=[0], wrong=[1, 2], now=now)
    student.answers.filter(status="incorrect").update(diagnosis="added")
    progress = page(student, "student")
    scores_shown = withheld == "show_solutions"
    assert ("2 / 6" in progress.text) == scores_shown
    assert progress.context["trend"].last.answers == (3 if scores_shown else 0)
    assert (progress.context["trend"].last.mastery > 0) == scores_shown
    assert "Added" not in progress.text

    release(quiz, now, solutions=True)
    progress = page(student, "student")
    assert "2 / 6" in progress.text
    assert progress.context["trend"].last.share == pytest.approx(1 / 3)
    assert "2 times in “A product”" in progress.text
    assert f'/results/{attempt.pk}/#question-3">Added</a>' in progress.text


def test_practice_does_not_show_another_courses_private_question(
    topics, course, instructor, colleague, student
):
    other = enrolment.create_course("Statistics", colleague)
    enrolment.join(other, student)
    question = practise(student, publish(PRODUCT, owner=colleague).template, right=False)
    a, b = question.values["a"], question.values["b"]
    mine = page(instructor, "variant", course.pk, question.id).text
    assert (f"<code>{a + b}</code>" in mine, "Multiplying gives" in mine) == (True, False)
    assert "Multiplying gives" in page(colleague, "variant", other.pk, question.id).text
