import random
import weakref

from quizbank.answers.models import SharedTerm
from quizbank.answers.serving import candidates_in, draw_variant
from quizbank.answers.terms import recent_terms
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.versions import publish, published
from quizbank.site import memo
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in


def test_a_draw_that_fails_is_logged_and_redrawn(topics, caplog):
    fragile = PRODUCT.replace("question:", "  c: 1 / (a % 5)\nquestion:")
    version = published(publish(fragile, owner=None).pk)
    rng = random.Random(1)
    assert all(draw_variant(version, rng).values["a"] % 5 for _ in range(30))
    assert "This divides by zero" in caplog.text


def test_a_variant_whose_question_cannot_be_shown_is_never_served(topics, caplog):
    fragile = PRODUCT.replace("Take {{ a }}", "Take {{ 1 / (a % 10) }}")
    version = published(publish(fragile, owner=None).pk)
    rng = random.Random(1)
    assert all(draw_variant(version, rng).values["a"] % 10 for _ in range(60))
    assert "product failed on seed" in caplog.text


def test_a_solution_that_fails_does_not_take_the_verdict_with_it(topics, student):
    broken = publish(PRODUCT.replace("{{ product }}", "{{ 1 / (a - a) }}"), owner=None)
    question = Practising(signed_in(student), broken.template)
    page = question.answer(product=question.values["a"] * question.values["b"])
    assert "Correct." in page
    assert "could not be worked out" in page


def test_candidates_take_new_difficulties_while_their_catalogue_lasts(topics):
    template = publish(PRODUCT, owner=None).template
    catalogue = catalogue_for(None)
    candidates_in(catalogue)
    SharedTerm.objects.create(key=f"item/{template.pk}/product", mean=2.5, variance=0.1)
    recent_terms.forget()
    [candidate] = candidates_in(catalogue)[template.topic.slug]
    assert candidate.difficulty.mean == 2.5


def test_a_catalogue_that_has_been_replaced_is_not_kept(small_bank):
    old = weakref.ref(catalogue_for(None))
    assert candidates_in(old())
    memo.forget_all()
    assert old() is None
