import random

import pytest

from quizbank.answers.mastery import learner_of, rebuild_mastery
from quizbank.answers.models import Answer, Mastery, SharedTerm
from quizbank.answers.terms import fold_waiting, rebuild_terms, recent_terms
from quizbank.bank.versions import published
from tests.support.bank import Practising
from tests.support.cast import signed_in


def practise(student, small_bank, questions):
    """Always right on the product, and mostly wrong on the chain."""
    client, rng = signed_in(student), random.Random(student.name)
    for _ in range(questions):
        product = Practising(client, small_bank["product"])
        product.answer(product=product.values["a"] * product.values["b"])
        chain = Practising(client, small_bank["chain"])
        total = chain.values["a"] + chain.values["b"] + rng.choice([0, 300, 500, 700])
        chain.answer(total=total, triple=rng.choice([3 * total, 7]))
        fold_waiting()
        recent_terms.forget()


def test_replaying_one_student_from_the_log_gives_their_live_state(student, classmate, small_bank):
    for person in (student, classmate, student):
        practise(person, small_bank, 3)
    live = Mastery.objects.get(student=student).state
    scores = list(Answer.objects.order_by("pk").values_list("score", flat=True))
    Mastery.objects.filter(student=student).delete()
    Answer.objects.filter(student=student).update(score=None)

    rebuild_mastery(student.pk)

    assert learner_of(student.pk).dump() == live
    assert Mastery.objects.get(student=student).steps == 6 * 3
    assert list(Answer.objects.order_by("pk").values_list("score", flat=True)) == scores


def test_folding_learns_which_items_are_easy_and_takes_each_answer_once(student, small_bank):
    practise(student, small_bank, 8)
    terms = recent_terms()
    assert terms.shared(published(small_bank["product"].current_id), "product").item.mean > 0.8
    assert terms.shared(published(small_bank["chain"].current_id), "total").item.mean < 0
    assert fold_waiting() == 0


def test_the_shared_terms_can_be_rebuilt_from_the_log(student, small_bank):
    practise(student, small_bank, 4)
    live = dict(SharedTerm.objects.values_list("key", "mean"))
    SharedTerm.objects.update(mean=9)
    rebuild_terms()
    assert dict(SharedTerm.objects.values_list("key", "mean")) == pytest.approx(live, abs=0.05)
