"""Hints, steps, the solution and what follows a miss, in practice and for a guest."""

import re

import pytest

from quizbank.answers.models import Answer, Mastery, ServedVariant
from quizbank.bank.versions import publish
from tests.support.bank import PICK, PRODUCT, STEPPED, Practising
from tests.support.cast import signed_in


@pytest.fixture
def stepped(topics):
    return publish(STEPPED, owner=None).template


@pytest.fixture
def question(student, stepped):
    return Practising(signed_in(student), stepped)


def step(question, **typed):
    [name] = typed
    return question.send(steps="product", check_step=name, **{f"part-{name}": typed[name]})


def test_steps_follow_a_hint_come_one_by_one_and_are_logged(question):
    a, b = question.values["a"], question.values["b"]
    assert "In steps" not in question.page()
    assert "In steps" in question.send(hint=1)
    page = question.send(open_steps="product")
    assert "a hundred times" in page
    assert "the rest times" not in page

    assert "One try left" in step(question, hundreds=7)
    assert "One try left" in step(question, hundreds="7.0")
    assert "Could not be read" in step(question, hundreds="1 2")
    assert "the rest times" in step(question, hundreds=100 * b)
    assert "the rest times" in question.page()
    page = question.send(steps="product", show_step="rest")
    assert str((a - 100) * b) in page.replace(",", "")
    assert "Now finish the question" in page
    assert "Correct." in question.answer(product=a * b)

    assert list(Answer.objects.order_by("pk").values_list("part", "status", "step")) == [
        ("product.hundreds", "incorrect", None),
        ("product.hundreds", "correct", None),
        ("product.rest", "blank", None),
        ("product", "correct", None),
    ]
    assert question.client.get("/practice/history/").context["rows"][0][1] == "Correct"
    assert question.client.get("/progress/").context["answers"] == 1


def test_steps_are_never_seen_without_counting_as_help(question):
    assert "a hundred times" not in question.send(steps="product")
    assert "a hundred times" in question.send(open_steps="product")
    question.answer(product=question.values["a"] * question.values["b"])
    assert not Mastery.objects.exists()


def test_a_steps_box_is_read_as_it_is_typed(question):
    reading = f"/answers/{question.id}/reading?part=hundreds&typed=1/2"
    assert "<mfrac" in question.client.get(reading).text
    ServedVariant.objects.update(in_quiz=True)
    assert question.client.get(reading).status_code == 404


def test_a_guest_has_hints_steps_and_the_solution(client, stepped):
    page = client.get("/q/product/").text
    a, b = map(int, re.search(r"Take (\d+) and (\d+)", page).groups())

    def press(**form):
        hidden = re.findall(r'type="hidden" name="([\w-]+)" value="(.*?)"', page)
        return client.post("/", dict(hidden) | form).text

    page = press(hint=1)
    assert "Multiply." in page
    page = press(open_steps="product")
    page = press(check_step="hundreds", **{"part-hundreds": 100 * b})
    assert "the rest times" in page
    assert "Multiplying gives" not in page
    assert f"Multiplying gives {a * b}" in press(solution="show")
    assert not Answer.objects.exists()


def test_after_a_miss_an_easier_question_and_the_note_are_offered(student, topics):
    hard, medium, _ = (
        publish(
            PRODUCT.replace("id: product", f"id: p{n}").replace(
                "difficulty: 1", f"difficulty: {n}"
            ),
            owner=None,
        ).template
        for n in (3, 2, 1)
    )
    client = signed_in(student)
    solved = Practising(client, hard)
    assert "An easier one" not in solved.answer(product=solved.values["a"] * solved.values["b"])
    page = Practising(client, hard).send(solution="show")
    assert all(offer in page for offer in ("New numbers", "An easier one", "Read the note"))
    client.post("/practice/next", {"easier": hard.pk, "after": hard.pk})
    assert ServedVariant.objects.latest("pk").version.template == medium


def test_an_option_that_was_never_ticked_is_not_praised(student, small_bank):
    page = Practising(signed_in(student), small_bank["pick"]).send(solution="show")
    assert "The answer." in page
    assert "Right." not in page
    assert "option good" not in page


def test_a_wrong_tick_does_not_point_at_feedback_that_is_not_there(student, topics):
    several = publish(PICK.replace("kind: choice", "kind: multiple"), owner=None).template
    question = Practising(signed_in(student), several)
    odd = next(o.letter for o in question.served.reopen().parts[0].options if int(o.text) % 2)
    page = question.answer(even=odd)
    assert "gives the answer away" not in page
    assert "no second try" in page
