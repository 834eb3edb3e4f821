from fractions import Fraction
from random import Random

import pytest

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.courses.models import Membership
from quizbank.quizzes import starting
from quizbank.quizzes.deadlines import deadline_of
from quizbank.quizzes.models import Attempt, Item, Quiz, Scheme
from quizbank.quizzes.papers import plan_of
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.starting import start, start_preview
from quizbank.site.refusal import Refused
from tests.quizzes.sitting import NOON, at, change, make_quiz, right_answers, sit
from tests.support.bank import CHAIN, PRODUCT


def drawn_ids(quiz, seed=0):
    return [drawn.version.template.id for drawn in plan_of(quiz).draw(Random(seed))]


def test_starting_again_resumes_the_same_numbers_and_deadline(quiz, student):
    first = start(quiz, student, NOON, Random(1))
    again = start(quiz, student, at(10), Random(2))
    assert (again.pk, again.deadline) == (first.pk, at(30))
    assert ServedVariant.objects.filter(in_quiz=True, course=quiz.course).count() == 3


def test_of_two_starts_at_once_both_get_the_one_attempt(quiz, student, monkeypatch):
    def overtaken(quiz):
        monkeypatch.undo()
        start(quiz, student, NOON, Random(2))
        return plan_of(quiz)

    monkeypatch.setattr(starting, "plan_of", overtaken)
    assert start(quiz, student, NOON, Random(1)) == Attempt.objects.get()
    assert ServedVariant.objects.count() == 3


def test_editing_the_quiz_and_its_templates_does_not_alter_an_attempt(quiz, student):
    attempt = start(quiz, student, NOON, Random(1))
    answer = right_answers(questions_of(attempt)[0])
    publish(PRODUCT.replace("answer: a * b", "answer: a * b + 1"), owner=None)
    quiz.items.all().delete()
    Quiz.objects.update(minutes=1, scheme=Scheme.NEGATIVE, closes_at=at(2), published=False)
    attempt = Attempt.objects.get()
    save(attempt, [change(0, at(20), **answer)], at(20), submit=True)
    assert (settle(attempt, at(20)).score, attempt.out_of, attempt.deadline) == (2, 6, at(30))


@pytest.mark.parametrize(
    ("minutes", "closes", "factor", "deadline"),
    [
        (30, None, 1, at(30)),
        (30, None, Fraction(4, 3), at(40)),
        (30, at(30), Fraction(4, 3), at(40)),
        (30, at(12), 1, at(12)),
        (30, at(12), Fraction(3, 2), at(27)),
        (None, at(500), 2, at(500)),
        (None, None, 2, None),
    ],
)
def test_the_closing_time_cuts_an_attempt_short_but_spares_extra_time(
    minutes, closes, factor, deadline
):
    assert (
        deadline_of(Attempt(started_at=NOON, minutes=minutes, time_factor=factor), closes)
        == deadline
    )


def test_a_students_time_factor_is_applied(quiz, student):
    Membership.objects.filter(user=student).update(time_factor=Fraction(3, 2))
    assert start(quiz, student, NOON, Random(1)).deadline == at(45)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"opens_at": at(1)}, "not opened"),
        ({"closes_at": NOON}, "closed"),
        ({"published": False}, "not opened"),
    ],
)
def test_a_quiz_starts_only_while_it_is_open(course, small_bank, student, settings, reason):
    with pytest.raises(Refused, match=reason):
        start(make_quiz(course, small_bank.values(), **settings), student, NOON, Random(1))


def test_attempts_are_limited_and_an_abandoned_one_is_one_of_them(quiz, student):
    quiz.attempts_allowed = 2
    sit(quiz, student, right=[0], submit=False)
    assert sit(quiz, student, now=at(31)).number == 2
    assert Attempt.objects.get(number=1).score == 2
    with pytest.raises(Refused, match="no attempts left"):
        start(quiz, student, at(32), Random(1))


def test_only_the_courses_students_may_start(quiz, outsider, instructor):
    for person in (outsider, instructor):
        with pytest.raises(Refused, match="course's students"):
            start(quiz, person, NOON, Random(1))


def test_a_pool_takes_what_the_courses_instructors_see_and_repeats_only_when_it_must(
    course, small_bank, instructor, colleague
):
    for name, owner in [("kept", instructor), ("retired", instructor), ("private", colleague)]:
        publish(PRODUCT.replace("id: product", f"id: {name}"), owner=owner)
    publish(PRODUCT.replace("id: product", "id: hard").replace("ty: 1", "ty: 3"), owner=None)
    Template.objects.filter(slug="kept").update(quiz_only=True)
    Template.objects.filter(slug="retired").update(retired=True)
    quiz = make_quiz(course, [])
    pool = Item.objects.create(quiz=quiz, topic=small_bank["product"].topic, difficulty=1, count=4)
    assert sorted(drawn_ids(quiz)) == ["kept", "kept", "product", "product"]

    pool.count = 1
    pool.save()
    Item.objects.create(quiz=quiz, position=1, template=small_bank["product"])
    assert {tuple(drawn_ids(quiz, seed)) for seed in range(8)} == {("kept", "product")}

    Item.objects.create(quiz=quiz, tag="nothing-has-this")
    with pytest.raises(Refused, match="cannot be served"):
        drawn_ids(quiz)


def test_shuffling_changes_the_order_alone(quiz):
    assert drawn_ids(quiz) == ["product", "chain", "pick"]
    quiz.shuffled = True
    orders = {tuple(drawn_ids(quiz, seed)) for seed in range(10)}
    assert len(orders) > 1
    assert {tuple(sorted(order)) for order in orders} == {("chain", "pick", "product")}


def test_gate_mode_serves_one_plain_part_that_stands_alone(course, small_bank):
    formula = (
        "  - {name: line, kind: formula, ask: 'Line?', symbols: [x], answer: a * x}\nsolution:"
    )
    publish(CHAIN.replace("solution:", formula), owner=None)
    plan = plan_of(make_quiz(course, [Template.objects.get(slug="chain")], gate_mode=True))
    for seed in range(10):
        [part] = plan.draw(Random(seed))[0].variant.parts
        assert (part.name, part.form.plain) == ("total", True)


def test_a_preview_is_graded_but_counts_nowhere(quiz, instructor):
    quiz.published = False
    start_preview(quiz, instructor, NOON, Random(1))
    preview = start_preview(quiz, instructor, NOON, Random(2))
    save(preview, [change(0, NOON, **right_answers(questions_of(preview)[0]))], NOON, submit=True)
    assert (settle(preview, NOON).score, preview.solutions_released) == (2, True)
    assert (Attempt.objects.count(), ServedVariant.objects.count()) == (1, 3)
    assert not quiz.attempts.exists()
    assert not instructor.answers.exists()
    assert not hasattr(instructor, "mastery")
