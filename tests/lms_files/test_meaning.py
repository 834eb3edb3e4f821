"""A question means the same after an import or an export, or the report says what changed."""

from fractions import Fraction

import pytest

from quizbank import engine
from quizbank.lms_files.incoming.files import read_moodle
from tests.engine.writing import one_part, source
from tests.lms_files.files import (
    answer,
    exported,
    imported,
    moodle_questions,
    selection_of,
    stored,
    variant_of,
)


def only(reading):
    [converted] = reading.converted
    return converted


def statuses_of(variant, *typed):
    return [engine.mark(variant, {variant.parts[0].name: each})[0].status for each in typed]


def test_a_tiny_key_is_not_taken_for_zero():
    body = answer("pow({p}, 20)", 100, 0.01, 1) + stored(p=[0.1, 0.12, 0.15, 0.18, 0.2])
    drawn = variant_of(only(imported(body, "calculated", "Twenty words, at {p} each?")))
    assert statuses_of(drawn, f"{drawn.values['p'] ** 20:.4e}", "0") == ["correct", "incorrect"]
    fixed = variant_of(only(imported(answer("1e-15"))))
    assert statuses_of(fixed, "1e-15", "0") == ["correct", "incorrect"]


@pytest.mark.parametrize(("line", "word"), [("percent: true", "percent"), ("unit: days", "days")])
def test_a_unit_is_still_named_after_a_round_trip(line, word):
    selection = selection_of(source(one_part(f"answer: 73\ndecimals: 1\n{line}")))
    assert f"({word})" in only(read_moodle(exported("moodle", selection, 1), "gini")).source


def test_a_premise_between_gaps_stays_between_them():
    lines = ["At rate 0.1:", "New weight?", "{1:NM:=3.8}", "Now 0.5.", "New weight?", "{1:NM:=3}"]
    text = "".join(f"<p>{line}</p>" for line in lines)
    question = variant_of(only(imported("", "cloze", text))).question()
    assert question.index("blank 1") < question.index("Now 0.5")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ('Halve 10<span style="vertical-align: super">3</span>.', "10${}^{3}$"),
        ('<ol start="3"><li>Bias</li><li>Variance</li></ol>', "4. Variance"),
    ],
)
def test_html_that_changes_the_meaning_is_kept(text, written):
    assert written in only(imported(answer(500), text=text)).source


@pytest.mark.parametrize(
    ("body", "kind", "text", "loss"),
    [
        (answer(1), "numerical", '<ol type="a"><li>Bias</li></ol>', "lettered list"),
        ("", "cloze", "Working {0:NM:=3}, result {2:NM:=4}.", "worth nothing"),
    ],
)
def test_what_cannot_be_kept_is_reported(body, kind, text, loss):
    assert loss in " ".join(only(imported(body, kind, text)).losses)


def test_each_key_is_exported_with_a_range_that_can_be_met():
    endless = selection_of(source(one_part("answer: 6 / 7\ntolerance: 0")))
    key = moodle_questions(exported("moodle", endless, 1))[0].find("answer")
    assert Fraction(key.findtext("tolerance")) == Fraction(1, 10**6)
    vector = selection_of(source(one_part("kind: vector\nanswer: '[8017, 0.5]'\nsignificant: 3")))
    text = moodle_questions(exported("moodle", vector, 1))[0].findtext("questiontext/text")
    assert ("8017:10}" in text, "0.5:0.001}" in text) == (True, True)
