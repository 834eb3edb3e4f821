"""Marks, repairs and attempts that the first release stored."""

import io
from fractions import Fraction

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.answers.models import Answer, Mastery, Ruling, ServedVariant
from quizbank.bank.models import Draft, Template
from quizbank.courses.models import Course
from quizbank.quizzes.interventions import accept_late_saves
from quizbank.quizzes.models import Attempt, Question, Quiz
from quizbank.regrading.carried import carried_marks
from tests.regrading.repairing import answer, hand_in, preview, roughly, sit_again, take_back
from tests.support.cast import signed_in
from tests.support.first_release import stored

pytestmark = pytest.mark.usefixtures("upgraded")

WRONG_UNDER_THE_OLD_RULE = {  # by quiz: the question, the old score and the right one
    "Follow-through": ("follow-through", 1, 3),
    "Drawn list": ("drawn-list", 0, 2),
    "Typo after widening": ("typo", 0, 2),
}


def person(name):
    return User.objects.get(name=name)


def attempt_at(title, name="Student"):
    return Attempt.objects.get(title=title, student__name=name, number=1)


def assert_as_stored():
    for model in (Attempt, Question):
        old = {pk: row["score"] for pk, row in stored(model._meta.label_lower).items()}
        new = dict(model.objects.values_list("pk", "score"))
        assert new == {pk: score and Fraction(score) for pk, score in old.items()}
    kept = ("status", "diagnosis", "typed", "replaced", "step", "score")
    old = {pk: tuple(row[name] for name in kept) for pk, row in stored("answers.answer").items()}
    assert {pk: tuple(rest) for pk, *rest in Answer.objects.values_list("pk", *kept)} == old
    states = {pk: row["state"] for pk, row in stored("answers.mastery").items()}
    assert dict(Mastery.objects.values_list("pk", "state")) == states


def test_no_mark_changes_and_the_rule_gives_them_all():
    assert_as_stored()
    said = io.StringIO()
    call_command("rebuild", stdout=said)
    assert_as_stored()
    assert "People with answers: 3. Questions whose marks changed: 0." in said.getvalue()


def test_rebuild_restores_every_score_and_verdict():
    Attempt.objects.graded().update(score=99)
    Question.objects.exclude(score=None).update(score=99)
    Answer.objects.current().update(status="invalid", value="9", diagnosis="made-up")
    Answer.objects.current().exclude(score=None).update(score=0.99)
    Mastery.objects.update(state={})
    call_command("rebuild", stdout=io.StringIO())
    assert_as_stored()


def test_variants_are_as_they_were_served():
    for pk, row in stored("answers.servedvariant").items():
        served = ServedVariant.objects.get(pk=pk)
        as_served = row["original"] or [row["version"], row["record"]]
        assert [served.version_id, served.record] == as_served
        assert served.marking_version_id == row["version"]


def test_every_repair_is_in_the_log_and_every_result_opens():
    teaching = signed_in(person("Instructor"))
    for pk, repair in stored("regrading.repair").items():
        client = teaching if repair["course"] else signed_in(person("Administrator"))
        page = client.get(reverse("regrading:logged", args=[pk]))
        assert page.context["ruling"].description == repair["description"]
        touched = [row for row in stored("regrading.repaired").values() if row["repair"] == pk]
        assert len(page.context["rows"]) == len(touched)
    for attempt in Attempt.objects.graded():
        assert teaching.get(reverse("quizzes:review", args=[attempt.pk])).status_code == 200
    assert "The mark went from 1 to 2." in signed_in(person("Student")).get("/reports/").text
    assert "drafted" in Draft.objects.get().source


def test_marks_that_the_old_rule_got_wrong_wait_for_the_instructor():
    instructor, course = person("Instructor"), Course.objects.get()
    waiting = Template.objects.filter(pk__in=carried_marks(course)).values_list("slug", flat=True)
    assert set(waiting) == {slug for slug, _, _ in WRONG_UNDER_THE_OLD_RULE.values()}
    assert "3 marks from before the" in signed_in(instructor).get(f"/courses/{course.pk}/").text
    for title, (slug, old, right) in WRONG_UNDER_THE_OLD_RULE.items():
        assert sit_again(attempt_at(title)) == old
        previewed = preview(instructor, course, Template.objects.get(slug=slug), "uncarry")
        assert f"<strong data-new-score>{right}<" in previewed.page
        previewed.apply()
        assert attempt_at(title).score == right
    assert carried_marks(course) == {}


def test_old_repairs_hold_for_running_attempts_and_later_starts():
    assert hand_in(attempt_at("Kept and set", "Latecomer")) == 2  # kept, under the old key
    scores = [
        answer(Quiz.objects.get(title=title), person("Classmate"), roughly).score
        for title in ("Widened", "Narrowed again")
    ]
    assert scores == [2, 0]


def test_an_old_repair_can_be_taken_back_alone():
    take_back(person("Instructor"), Ruling.objects.get(part="triple")).apply()
    names = ("Student", "Classmate", "Latecomer")
    assert [attempt_at("Copied", name).score for name in names] == [2, 0, 0]


def test_a_pending_late_save_can_be_accepted():
    attempt = attempt_at("Late and reopened")
    assert (accept_late_saves(attempt, timezone.now()), attempt.score) == (2, 2)
