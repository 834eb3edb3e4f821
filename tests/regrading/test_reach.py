from random import Random

import pytest
from django.urls import reverse

from quizbank.answers.models import Ruling, ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.quizzes.papers import Plan, Slot
from quizbank.quizzes.settling import questions_of
from quizbank.quizzes.starting import start_practice, start_preview
from quizbank.site import memo
from tests.quizzes.sitting import NOON, make_quiz
from tests.regrading.repairing import (
    WRONG_CHAIN,
    Previewed,
    answer,
    preview,
    repair,
    true_answers,
)
from tests.support.bank import CHAIN, Practising
from tests.support.cast import signed_in


@pytest.fixture
def serve_everywhere(course, other_course, instructor, student, outsider):
    """Serves a template in every setting. Returns the first quiz, and who has been repaired."""

    def serve(template):
        Template.objects.update(shared=True)
        memo.forget_all()
        quiz = make_quiz(course, [template])
        own_plan = Plan((Slot((template.current_id,)),))
        attempts = {
            "quiz": answer(quiz, student, true_answers),
            "second quiz": answer(make_quiz(course, [template]), student, true_answers),
            "other course": answer(make_quiz(other_course, [template]), student, true_answers),
            "self-made": start_practice(student, "Mine", own_plan, 5, NOON, Random(1)),
            "preview": start_preview(quiz, instructor, NOON, Random(1)),
        }
        names = {questions_of(attempt)[0].variant_id: name for name, attempt in attempts.items()}
        names[Practising(signed_in(student), template).id] = "practice"
        names[Practising(signed_in(outsider), template).id] = "stranger"
        return quiz, lambda: {names[v.pk] for v in ServedVariant.objects.exclude(ruling_ids=None)}

    return serve


def test_a_repair_reaches_one_quiz_then_the_course_then_its_practice_and_no_further(
    serve_everywhere, instructor, course, faulty, correct
):
    quiz, repaired = serve_everywhere(faulty)
    correct()
    repair(instructor, course, faulty, quiz=quiz.pk)
    assert repaired() == {"quiz"}
    repair(instructor, course, faulty)
    assert repaired() == {"quiz", "second quiz"}
    repair(instructor, course, faulty, practice="on")
    assert repaired() == {"quiz", "second quiz", "practice", "self-made"}


def test_practice_on_a_built_in_template_is_for_the_administrator_alone(
    serve_everywhere, instructor, administrator, course, topics
):
    built_in = publish(WRONG_CHAIN, owner=None).template
    quiz, repaired = serve_everywhere(built_in)
    current = publish(CHAIN, owner=None)
    repair(instructor, course, built_in, quiz=quiz.pk, practice="on")
    assert repaired() == {"quiz"}

    path = reverse("regrading:site-fix", args=[built_in.pk])
    assert signed_in(instructor).get(path).status_code == 403
    assert path in signed_in(administrator).get(reverse("regrading:site")).text
    assert "Apply" not in Previewed(administrator, path, remedy="award").page
    Previewed(administrator, path, remedy="version", version=current.pk).apply()
    assert repaired() == {"quiz", "practice", "self-made", "stranger"}


def test_another_instructors_quiz_or_private_version_cannot_be_chosen(
    instructor, colleague, course, other_course, small_bank
):
    built_in = small_bank["chain"]
    theirs = make_quiz(other_course, [built_in])
    private = publish(CHAIN, owner=colleague)
    for choice in ({"quiz": theirs.pk}, {"version": private.pk}):
        assert "Select a valid choice" in preview(instructor, course, built_in, **choice).page


def test_the_pages_open_for_the_courses_instructors_only(
    instructor, colleague, administrator, student, course, quiz, faulty
):
    attempt = answer(quiz, student, true_answers)
    repair(instructor, course, faulty, "award")
    pages = [
        reverse("regrading:course", args=[course.pk]),
        reverse("regrading:course-regrades", args=[course.pk]),
        reverse("regrading:quiz", args=[quiz.pk]),
        reverse("regrading:template", args=[faulty.pk]),
        reverse("regrading:fix", args=[course.pk, faulty.pk]),
        reverse("regrading:set-mark", args=[questions_of(attempt)[0].pk]),
        reverse("regrading:logged", args=[Ruling.objects.get().pk]),
    ]
    assert {signed_in(instructor).get(page).status_code for page in pages} == {200}
    for client in map(signed_in, (colleague, administrator, student)):
        assert {client.get(page).status_code for page in pages} <= {403, 404}


def test_the_practice_of_a_student_who_has_left_is_out_of_reach(
    serve_everywhere, instructor, student, course, faulty, correct
):
    _, repaired = serve_everywhere(faulty)
    enrolment.leave(course, student, NOON)
    correct()
    repair(instructor, course, faulty, practice="on")
    assert repaired() == {"quiz", "second quiz"}


def test_the_log_of_a_site_wide_repair_is_for_the_administrator_alone(
    topics, instructor, administrator, outsider
):
    built_in = publish(WRONG_CHAIN, owner=None).template
    Practising(signed_in(outsider), built_in)
    path = reverse("regrading:site-fix", args=[built_in.pk])
    current = publish(CHAIN, owner=None)
    log = Previewed(administrator, path, remedy="version", version=current.pk).apply().url
    readers = (administrator, instructor, outsider)
    assert [signed_in(reader).get(log).status_code for reader in readers] == [200, 404, 404]
