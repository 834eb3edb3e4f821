"""The first release's quizzes go on serving what they served, and its attempts go on running."""

from datetime import datetime, timedelta

from quizbank.bank.models import Template
from quizbank.quizzes.deadlines import changing_dates, deadline_of, extend
from quizbank.quizzes.models import Attempt, Quiz
from quizbank.quizzes.papers import plan_of
from tests.support.first_release import stored


def test_a_published_quiz_is_pinned_to_what_it_was_serving_and_a_draft_is_not(upgraded):
    current = {fields["slug"]: fields["current"] for fields in stored("bank.template").values()}
    slugs = {pk: [fields["slug"]] for pk, fields in stored("bank.template").items()}
    slugs[None] = ["my-copy", "drawn-list"]  # the one pool, whose built-in question was corrected
    for pk, line in stored("quizzes.item").items():
        quiz, served = (
            Quiz.objects.get(pk=line["quiz"]),
            [current[s] for s in slugs[line["template"]]],
        )
        assert quiz.items.get(pk=pk).pins == (served if quiz.published else [])
        assert {slot.versions for slot in plan_of(quiz).slots if slot.item_id == pk} == {(*served,)}
    assert Template.objects.get(slug="my-copy").copy_of.slug == "built-in"


def test_running_attempts_keep_their_deadlines_and_then_follow_the_rule(upgraded):
    running = {pk: old for pk, old in stored("quizzes.attempt").items() if not old["ended_at"]}
    for attempt in Attempt.objects.filter(pk__in=running):
        was = running[attempt.pk]["deadline"]
        assert (
            attempt.deadline == deadline_of(attempt, None) == (was and datetime.fromisoformat(was))
        )
        assert attempt.student.may_be_sitting

    timed, untimed = (Attempt.objects.get(pk__in=running, minutes=each) for each in (30, None))
    now = timed.started_at
    extend(timed, 5, now)
    with changing_dates(untimed.quiz, now, may_cut=True):
        Quiz.objects.update(closes_at=now + timedelta(minutes=9))
    untimed.refresh_from_db()
    assert [(each.deadline - now).seconds / 60 for each in (timed, untimed)] == [35, 9]
