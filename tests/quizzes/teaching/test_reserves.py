"""Whatever happens in the bank, a student can start a published quiz."""

from random import Random

import pytest

from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Item
from quizbank.quizzes.settling import questions_of
from quizbank.quizzes.teaching import building
from quizbank.quizzes.teaching.readiness import retirement_warning
from quizbank.site.refusal import Refused
from tests.quizzes.sitting import NOON, sit
from tests.support.bank import CHAIN, PRODUCT

TAGGED = PRODUCT.replace("topic:", "tags: [exam]\ntopic:")


@pytest.fixture
def pooled(course, topics, instructor):
    """A published quiz whose one pool holds one template, and that template."""
    template = publish(TAGGED, owner=instructor).template
    quiz = building.create(course, "Week 1")
    building.add(quiz, Item(tag="exam"), NOON)
    building.publish(quiz, NOON, Random(1))
    return quiz, template


def served(quiz, student):
    return questions_of(sit(quiz, student, submit=False))[0].variant.version


def test_retiring_the_last_of_a_pool_warns_and_goes_on_serving_it(
    pooled, instructor, colleague, student
):
    quiz, template = pooled
    Template.objects.update(retired=True)
    assert "“Week 1”" in retirement_warning(template, instructor, NOON)
    assert retirement_warning(template, colleague, NOON) == ""
    assert served(quiz, student).template == template


def test_a_retired_template_is_not_served_while_its_pool_has_another(pooled, instructor, student):
    quiz, template = pooled
    other = publish(TAGGED.replace("id: product", "id: other"), owner=instructor)
    Template.objects.filter(pk=template.pk).update(retired=True)
    assert retirement_warning(template, instructor, NOON) == ""
    assert served(quiz, student) == other


def test_a_template_edited_out_of_its_pool_is_served_as_it_is_now(pooled, instructor, student):
    untagged = publish(PRODUCT, owner=instructor)
    assert served(pooled[0], student) == untagged


def test_a_part_that_a_new_version_drops_is_served_as_it_was(pooled, instructor, student):
    quiz, _ = pooled
    first = publish(CHAIN, owner=instructor)
    building.add(quiz, Item(template=first.template, part="total"), NOON)
    quiz.items.filter(template=None).delete()
    publish(CHAIN.replace("total", "sum_of"), owner=instructor)
    assert served(quiz, student) == first


def test_a_reserve_that_has_been_erased_is_a_refusal_and_no_error(pooled, student):
    quiz, template = pooled
    Template.objects.update(current=None)
    template.versions.all().delete()
    template.delete()
    with pytest.raises(Refused):
        served(quiz, student)
