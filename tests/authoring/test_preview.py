import re

import numpy as np
import pytest

from quizbank.engine.written import written
from tests.authoring.steps import send, words
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in

FIXED = PRODUCT.replace("integer(101, 199)", "120").replace("integer(11, 49)", "30")
COSTLY_HINT = "\n  - Try {{ sum([sum([i * j for i in range(300)]) for j in range(200)]) }}."


def test_the_preview_shows_values_key_range_hints_and_solution(author, draft):
    source = FIXED.replace("decimals: 0", "decimals: 1")
    shown = words(send(author, draft, "preview", source=source))
    for expected in ("Take 120 and 30.", "a 120 b 30", "3599.9 to 3600.1", "Long multiplication"):
        assert expected in shown
    assert "Multiplying gives 3600." in shown


def test_a_part_is_marked_up_exactly_as_for_a_student(author, draft, template, course, student):
    def part_of(page):
        return re.search(r'<div class="part.*?</output>', page, re.DOTALL)[0]

    practice = Practising(signed_in(student), template).page().replace(" data-focus", "")
    assert part_of(send(author, draft, "preview", source=PRODUCT).text) == part_of(practice)


def test_a_seed_gives_the_same_numbers_and_another_seed_others(author, draft):
    shown = [words(send(author, draft, "preview", source=PRODUCT, seed=n)) for n in (4, 4, 5)]
    assert shown[0] == shown[1] != shown[2]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("120*30", "Correct."), ("150", "You added them."), ("3 +", "Could not be read")],
)
def test_an_answer_is_marked(author, draft, typed, expected):
    reply = send(author, draft, "preview", source=FIXED, **{"part-product": typed})
    assert expected in words(reply)


def test_typing_is_read_back(author, draft):
    reading = author.get(f"/bank/drafts/{draft.pk}/reading/1", {"part": "product", "typed": "1/2"})
    assert "<mfrac>" in reading.text


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a * b", "a * sqr(b)", r"Line 12 .*Did you mean sqrt\?"),
        ("topic: gini", "topic: ginni", r"Line 3 .*Did you mean gini\?.*Add topic"),
        ("a * b", "a / (b - 30)", r"Line 12 .*zero.*Open draw 7"),
        ("their product?", "{{ 1 / (b - 30) }}?", r"Line 11 .*zero"),
        ("gives {{ product }}", "{{ 1 / (b - 30) }}", r"Line 21 .*zero"),
        ("You added them.", "Not {{ 1 / (b - 30) }}.", r"Line 17 .*zero"),
        ("hints:", "hints:" + COSTLY_HINT * 8, r"Line 2\d This takes too much work"),
        ("a * b", "9 ** 9 ** 9", r"Line 12 "),
        ("a * b", "sum([1 for i in range(9999) for j in range(9999)])", r"Line 12 "),
        ("a * b", '__import__("os")', r"Line 12 "),
        ("Take", "$" + "{" * 900 + "x" + "}" * 900 + "$", r"Line 8 "),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_shown_at_its_line(author, draft, old, new, expected):
    reply = send(author, draft, "preview", source=FIXED.replace(old, new), seed=7)
    assert re.search(expected, words(reply))


def test_the_last_good_variant_stays_while_the_text_is_faulty(author, draft):
    assert send(author, draft, "preview", source="parts: [")["HX-Reswap"] == "none"
    assert "HX-Reswap" not in send(author, draft, "preview", source=PRODUCT)


@pytest.mark.parametrize("action", ["preview", "check"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A product", "<img src=x>"),
        ("Take", "<img src=x>"),
        ("variables:", "variables:\n  c: '\"<img src=x>\"'"),
        ("variables:", "<img src=x>: 1\nvariables:"),
        ("question:", 'require:\n  - a > 150 or "<img src=x>" == ""\nquestion:'),
    ],
)
def test_markup_in_a_template_stays_text(author, draft, action, old, new):
    reply = send(author, draft, action, source=PRODUCT.replace(old, new))
    assert reply.status_code == 200
    assert "<img" not in reply.text


def test_values_are_written_as_in_an_expression():
    value = [np.array([[0.1 + 0.2, -0.0]]), True, "spam", np.int64(3)]
    assert written(value) == '[[[0.3, 0]], true, "spam", 3]'


def test_a_long_value_is_cut_short():
    assert written(["x" * 9000] * 9000) == '["' + "x" * 298 + "…"
