from fractions import Fraction

import pytest

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Item, Quiz
from tests.quizzes.sitting import make_quiz
from tests.support.bank import PRODUCT


def found(teacher, quiz, **filters):
    return {t.slug for t in teacher.get("questions", quiz.pk, **filters).context["templates"]}


def order(quiz):
    return [item.template.slug for item in quiz.items.all()]


def test_templates_are_found_by_words_and_filters(teacher, draft, small_bank, formula):
    assert found(teacher, draft) == {"product", "chain", "pick", "doubled"}
    assert found(teacher, draft, q="GINI prod") == {"product"}
    assert found(teacher, draft, q="algebra") == found(teacher, draft, tag="algebra") == {"doubled"}
    assert found(teacher, draft, topic=formula.topic_id) == {"product", "doubled"}
    assert found(teacher, draft, difficulty=2) == {"chain", "pick"}
    assert found(teacher, draft, difficulty="x") == found(teacher, draft, written="on") == set()
    Quiz.objects.update(gate_mode=True)
    assert found(teacher, draft, topic=formula.topic_id) == {"product"}


def test_a_strangers_template_is_out_of_reach_until_shared(teacher, draft, colleague):
    theirs = publish(PRODUCT.replace("id: product", "id: secret"), owner=colleague).template
    assert "secret" not in found(teacher, draft)
    assert teacher.get("sample", draft.pk, theirs.pk).status_code == 404
    assert teacher.post("add-template", draft.pk, template=theirs.pk).status_code == 404
    Template.objects.update(shared=True)
    assert found(teacher, draft, written="on") == {"secret"}


def test_a_sample_shows_its_key_and_stores_nothing(teacher, draft, small_bank):
    response = teacher.get("sample", draft.pk, small_bank["product"].pk)
    values = response.context["variant"].values
    assert str(values["a"] * values["b"]) in response.text.replace(",", "")
    assert not ServedVariant.objects.exists()


def test_templates_and_pools_add_up(teacher, draft, small_bank, formula):
    teacher.post("add-template", draft.pk, template=small_bank["chain"].pk)
    page = teacher.post("add-pool", draft.pk, topic=formula.topic_id, count=3, marks="1.5").text
    assert "4 questions · 6.5 marks" in page
    assert "A pool: 2 questions match" in page
    assert "will come again" in page


def test_items_move_and_go(teacher, quiz):
    product, chain, pick = quiz.items.all()
    teacher.post("move-item", quiz.pk, product.pk, way="up")
    teacher.post("move-item", quiz.pk, pick.pk, way="down")
    assert order(quiz) == ["product", "chain", "pick"]
    teacher.post("move-item", quiz.pk, pick.pk, way="up")
    teacher.post("move-item", quiz.pk, product.pk, way="down")
    assert order(quiz) == ["pick", "product", "chain"]
    for _ in range(2):
        teacher.post("remove-item", quiz.pk, chain.pk)
    assert order(quiz) == ["pick", "product"]
    assert "no longer in" in teacher.post("change-item", quiz.pk, chain.pk, count=1, marks=1).text


def test_an_item_takes_exact_marks_and_a_part(teacher, quiz):
    chain = quiz.items.all()[1]
    teacher.post("change-item", quiz.pk, chain.pk, count=2, marks="0.1", part="total")
    chain.refresh_from_db()
    assert (chain.count, chain.marks, chain.part) == (2, Fraction(1, 10), "total")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"marks": "0"}, "Marks: "),
        ({"marks": "NaN"}, "Marks: "),
        ({"marks": "1e999999"}, "Marks: "),
        ({"count": "0"}, "Questions: "),
        ({"count": "99"}, "at most 100 questions"),
        ({"part": "triple"}, "cannot be set alone"),
    ],
)
def test_a_bad_change_leaves_the_item_alone(teacher, quiz, change, message):
    chain = quiz.items.all()[1]
    form = {"count": 1, "marks": 5} | change
    assert message in teacher.post("change-item", quiz.pk, chain.pk, **form).text
    chain.refresh_from_db()
    assert (chain.count, chain.marks, chain.part) == (1, 2, "")


def test_an_empty_pool_is_not_added(teacher, draft):
    page = teacher.post("add-pool", draft.pk, difficulty=3, count=1, marks=1).text
    assert "No question matches that pool" in page
    assert not draft.items.exists()


def test_a_published_quiz_keeps_its_last_question(teacher, course, small_bank):
    quiz = make_quiz(course, [small_bank["pick"]])
    assert "at least one question" in teacher.post("remove-item", quiz.pk, quiz.items.get().pk).text
    assert order(quiz) == ["pick"]


def test_pools_emptied_by_retirement_are_flagged_and_mended_one_by_one(teacher, quiz, formula):
    pools = [Item.objects.create(quiz=quiz, tag="algebra") for _ in range(2)]
    Template.objects.filter(pk=formula.pk).update(retired=True)
    assert "needs mending" in teacher.get("quiz", quiz.pk).text
    for pool in pools:
        teacher.post("remove-item", quiz.pk, pool.pk)
    assert "This quiz is open" in teacher.get("quiz", quiz.pk).text


def test_an_item_is_reached_only_through_its_own_quiz(teacher, quiz, draft):
    item = quiz.items.first()
    for name in ("change-item", "move-item", "remove-item"):
        teacher.post(name, draft.pk, item.pk, count=9, marks=9)
    assert quiz.items.values_list("pk", "count").first() == (item.pk, 1)
