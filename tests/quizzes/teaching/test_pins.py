"""A published quiz stays as it was published, whatever happens in the bank."""

from random import Random

import pytest
from django.urls import reverse

from quizbank.bank.models import Template
from quizbank.bank.versions import publish, published
from quizbank.quizzes.models import Item
from quizbank.quizzes.papers import plan_of
from quizbank.quizzes.teaching import building
from quizbank.quizzes.teaching.lines import lines_of
from quizbank.quizzes.teaching.readiness import pinned_notice
from tests.quizzes.sitting import NOON, sit
from tests.support.bank import CHAIN, PRODUCT
from tests.support.cast import signed_in

TAGGED = PRODUCT.replace("topic:", "tags: [exam]\ntopic:")
OTHER = TAGGED.replace("id: product", "id: other")


@pytest.fixture
def product(topics, instructor):
    return publish(TAGGED, owner=instructor)


@pytest.fixture
def chain(topics, instructor):
    return publish(CHAIN, owner=instructor)


@pytest.fixture
def pinned(course, product, chain):
    """A pool that holds the product, and one part of the chain."""
    quiz = building.create(course, "Week 1")
    building.add(quiz, Item(tag="exam"), NOON)
    building.add(quiz, Item(template=chain.template, part="total"), NOON)
    building.publish(quiz, NOON, Random(1))
    return quiz


def serving(quiz):
    return [list(slot.versions) for slot in plan_of(quiz).slots]


def test_the_print_tab_says_when_papers_would_have_an_old_version(pinned, instructor):
    client, tab = signed_in(instructor), reverse("lms_files:print", args=[pinned.pk])
    assert "Update from the bank" not in client.get(tab).text
    publish(CHAIN.replace("A sum, tripled", "Thrice a sum"), owner=instructor)
    assert "Update from the bank" in client.get(tab).text


def test_only_an_update_brings_in_edits_and_new_questions(
    teacher, pinned, product, chain, instructor, colleague
):
    assert "Update from the bank" not in teacher.get("quiz", pinned.pk).text
    other = publish(OTHER, owner=instructor)
    edited = publish(CHAIN.replace("A sum, tripled", "Thrice a sum"), owner=instructor)
    for item in pinned.items.all():
        building.change(pinned, item.pk, {"marks": 3}, NOON)
    assert serving(pinned) == [[product.pk], [chain.pk]]
    assert "A sum, tripled: there is a newer version" in teacher.get("quiz", pinned.pk).text
    assert "“Week 1”" in pinned_notice(chain.template, instructor, NOON)
    assert pinned_notice(chain.template, colleague, NOON) == ""

    assert "Update from the bank" not in teacher.post("update", pinned.pk).text
    assert serving(pinned) == [[product.pk, other.pk], [edited.pk]]


def test_a_line_added_later_is_pinned_as_it_is_added(pinned, instructor):
    other = publish(OTHER, owner=instructor)
    building.add(pinned, Item(template=other.template), NOON)
    publish(OTHER.replace("A product", "Another"), owner=instructor)
    assert serving(pinned)[2] == [other.pk]


def test_a_retired_question_goes_at_an_update_unless_it_is_the_pools_last(
    pinned, product, instructor
):
    Template.objects.filter(pk=product.template_id).update(retired=True)
    building.update_from_bank(pinned, NOON)
    assert serving(pinned)[0] == [product.pk]
    other = publish(OTHER, owner=instructor)
    building.update_from_bank(pinned, NOON)
    assert serving(pinned)[0] == [other.pk]


def test_an_update_skips_a_version_that_drops_the_part_asked(pinned, chain, instructor):
    publish(CHAIN.replace("total", "sum_of"), owner=instructor)
    assert building.update_from_bank(pinned, NOON) == []
    assert serving(pinned)[1] == [chain.pk]


@pytest.mark.parametrize("was_sat", [False, True])
def test_an_unpublished_quiz_follows_the_bank_unless_it_was_sat(
    pinned, chain, instructor, student, was_sat
):
    if was_sat:
        sit(pinned, student)
    building.unpublish(pinned)
    edited = publish(CHAIN.replace("A sum, tripled", "Thrice a sum"), owner=instructor)
    building.publish(pinned, NOON, Random(1))
    assert serving(pinned)[1] == [(chain if was_sat else edited).pk]


def test_a_gate_pool_is_counted_and_drawn_without_holding_the_bank(course, topics, formula):
    for number in range(30):
        publish(PRODUCT.replace("id: product", f"id: product-{number}"), owner=None)
    quiz = course.quizzes.create(title="GATE", gate_mode=True)
    quiz.items.create(count=2)
    published.cache_clear()
    assert lines_of(quiz)[0].matches == 30
    building.publish(quiz, NOON, Random(1))
    assert published.cache_info().currsize <= 3
