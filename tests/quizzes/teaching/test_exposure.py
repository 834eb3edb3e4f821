"""A quiz's templates that its students can also practise."""

import pytest
from django.urls import reverse

from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.freshness import repeats_its_key, those_repeating_keys
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.engine import load_template
from quizbank.quizzes.models import Item
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import CHAIN, PICK, PRODUCT
from tests.support.cast import signed_in

FIXED = PRODUCT.replace("integer(101, 199)", "150").replace("integer(11, 49)", "12")
FIXED_OPTION = PICK.replace("'{{ 2 * n }}'", "Four")
FIXED_PART = CHAIN.replace("answer: 3 * total", "answer: 7")


def practised_by(student):
    open_ones = Template.objects.filter(pk__in=catalogue_for(student).entries)
    return set(open_ones.values_list("slug", flat=True))


@pytest.mark.parametrize(
    ("source", "part", "repeats"),
    [
        (CHAIN, "", False),
        (PICK, "", False),
        (PICK.replace("+ 1 }}'", "+ 1 }}'\n        correct: false"), "", False),
        (FIXED_OPTION.replace("correct: true", "correct: n > 0"), "", False),
        (FIXED_PART, "total", False),
        (FIXED_PART, "", True),
        (FIXED, "", True),
        (FIXED_OPTION, "", True),
        (PICK.replace("integer(10, 99)", "choice([10, 20, 30, 40])"), "", True),
    ],
    ids=range(9),
)
def test_a_key_is_fresh_only_if_it_follows_from_many_draws(source, part, repeats):
    assert repeats_its_key(load_template(source), part) == repeats


def test_publishing_keeps_only_ones_own_fixed_keys_for_quizzes(
    teacher, instructor, course, student, topics
):
    own = [publish(source, owner=instructor).template for source in (FIXED, CHAIN)]
    built_in = publish(FIXED_OPTION, owner=None).template
    quiz = make_quiz(course, [*own, built_in], published=False)
    assert "Publishing keeps it for quizzes only" in teacher.get("quiz", quiz.pk).text
    assert practised_by(student) == {"product", "chain", "pick"}

    page = teacher.post("publish", quiz.pk).text
    assert "Now kept for quizzes only: “A product”." in page
    assert page.count("Same key") == 1
    assert practised_by(student) == {"chain", "pick"}

    teacher.post("keep-for-quizzes", quiz.pk)
    assert practised_by(student) == {"pick"}


def test_adding_to_a_published_quiz_keeps_the_new_key_and_warns_of_another(
    teacher, instructor, course, student, topics
):
    quiz = make_quiz(course, [publish(FIXED, owner=instructor).template])
    added = publish(FIXED_OPTION, owner=instructor).template
    page = teacher.post("add-template", quiz.pk, template=added.pk).text
    assert "Now kept for quizzes only: “The even number”." in page
    assert practised_by(student) == {"product"}
    assert "can see a key of this quiz in practice" in teacher.get("quiz", quiz.pk).text


def test_a_pool_counts_other_peoples_templates_and_leaves_them_alone(
    teacher, instructor, colleague, course, student, topics
):
    publish(CHAIN, owner=instructor)
    publish(PRODUCT, owner=colleague)
    Template.objects.filter(owner=colleague).update(shared=True)
    quiz = make_quiz(course, [])
    Item.objects.create(quiz=quiz)
    assert "1 built-in or shared question that" in teacher.get("quiz", quiz.pk).text
    teacher.post("keep-for-quizzes", quiz.pk)
    assert practised_by(student) == {"product"}


def test_restoring_a_retired_template_does_not_show_its_key(course, instructor, student, topics):
    template, client = publish(FIXED, owner=instructor).template, signed_in(instructor)
    quiz = make_quiz(course, [template], published=False)
    client.post(reverse("authoring:retire", args=[template.pk]))
    client.post(reverse("teaching:publish", args=[quiz.pk]))
    client.post(reverse("authoring:retire", args=[template.pk]), {"undo": "1"})
    assert (Template.objects.get().retired, practised_by(student)) == (False, set())


def test_a_pool_never_asks_for_a_key_that_practice_shows(
    teacher, instructor, course, student, topics
):
    publish(FIXED, owner=None)
    publish(CHAIN, owner=None)
    publish(FIXED_OPTION, owner=instructor)
    quiz = make_quiz(course, [], published=False)
    Item.objects.create(quiz=quiz, count=3)
    assert "Now kept for quizzes only: “The even number”." in teacher.post("publish", quiz.pk).text
    quiz.refresh_from_db()
    asked = sit(quiz, student).questions.values_list("variant__version__template__slug", flat=True)
    assert (set(asked), practised_by(student)) == ({"chain", "pick"}, {"chain", "product"})


@pytest.mark.parametrize("sources", [[CHAIN], [FIXED], [CHAIN, FIXED]], ids=["none", "all", "one"])
def test_whether_a_key_repeats_is_worked_out_only_once(sources, topics, monkeypatch):
    versions = {publish(source, owner=None).pk: source for source in sources}
    fixed = {pk for pk, source in versions.items() if source == FIXED}
    assert those_repeating_keys(versions) == fixed
    monkeypatch.delattr("quizbank.engine.load_template")
    assert those_repeating_keys(versions) == fixed


def test_a_second_pool_in_a_published_quiz_keeps_its_keys_too(
    teacher, instructor, course, student, topics
):
    fresh, fixed = (publish(source, owner=instructor) for source in (CHAIN, FIXED))
    quiz = make_quiz(course, [])
    Item.objects.create(quiz=quiz, topic=fresh.topic)
    teacher.post("add-pool", quiz.pk, topic=fixed.topic_id, count=1, marks=1)
    assert practised_by(student) == {"chain"}
