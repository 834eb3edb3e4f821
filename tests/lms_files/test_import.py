import math
import re
import unicodedata
from fractions import Fraction
from html import escape, unescape
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizbank import engine
from quizbank.lms_files.incoming.files import MAX_BYTES, read_moodle
from quizbank.site.refusal import Refused
from tests.lms_files.files import SAMPLE, answer, imported, stored, variant_of


@pytest.fixture(scope="module")
def sample():
    return read_moodle(SAMPLE, "entropy")


def shown(text, form="html"):
    return variant_of(imported(answer(1), text=text, form=form).converted[0]).question()


def test_every_question_is_a_draft_that_passes_the_check_or_is_skipped_by_name(sample):
    assert len(sample.converted) == 5
    for each in sample.converted:
        assert engine.check_template(each.source, draws=200).faults == ()
    assert [(each.name, "essay" in each.reason) for each in sample.skipped] == [
        ("Discuss overfitting", True)
    ]


def test_a_number_keeps_its_range_unit_marks_and_mistake(sample):
    variant = variant_of(sample.converted[0])
    (part,) = variant.parts
    assert part.key_ranges == ((Fraction("2.575"), Fraction("2.595")),)
    assert (part.unit, part.marks, part.ask) == ("bits", 2, "What is its <strong>entropy</strong>?")
    assert engine.mark(variant, {"answer": "1.79"})[0].feedback == "That is in nats."
    assert (variant.template.tags, variant.template.hint_count) == (("shannon-entropy",), 1)
    assert "<mfrac>" in variant.question()


def test_options_keep_their_order_and_truth(sample):
    assert [variant_of(sample.converted[at]).parts[0].right_answer for at in (1, 2)] == ["B", "B"]


def test_gaps_inside_a_sentence_become_numbered_blanks(sample):
    variant = variant_of(sample.converted[4])
    assert variant.question() == "<p>A stump has (blank 1) leaves and is (blank 2).</p>"
    assert [(part.right_answer, part.marks) for part in variant.parts] == [("2", 2), ("B", 1)]


@pytest.mark.parametrize(
    ("place", "words"),
    [(0, "1.792 earned 50%"), (0, "bytes"), (1, "net.png"), (1, "Negative"), (3, "relative")],
)
def test_each_loss_is_reported_and_written_into_the_draft(sample, place, words):
    assert words in " ".join(sample.converted[place].losses)
    assert re.search(f"^# From Moodle: .*{words}", sample.converted[place].source, re.MULTILINE)


def test_a_calculated_question_draws_only_its_stored_rows(sample):
    template = engine.load_template(sample.converted[3].source)
    variants = [engine.draw(template, seed) for seed in range(40)]
    assert {(v.values["tp"], v.values["fp"], float(v.parts[0].key)) for v in variants} == {
        (30, 10, 0.75),
        (10, 40, 0.2),
        (45, 5, 0.9),
        (12, 8, 0.6),
    }
    assert all(0 < v.parts[0].tolerance <= v.parts[0].key / 100 for v in variants)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("{x} ** 2", 49),
        ("-2 ** 2 - {x}", 3),
        ("{x} % 3", -1),
        ("7.9 % 2.9", 1),
        ("fmod({x}, 2.5)", -2),
        ("1 / LOG({lambda})", 1 / math.log(8)),
        ("6 / log({lambda}, 2)", 2),
        ("pow({x} + 1, 2) / pi()", 36 / math.pi),
        ("round(-2.5) + max(1, {x}, 2)", -1),
        ("atan2({x}, -1) + atan({x})", math.atan2(-7, -1) + math.atan(-7)),
        ("tanh(-0.5) * asin(0.3) / tan(1)", math.tanh(-0.5) * math.asin(0.3) / math.tan(1)),
    ],
)
def test_formulas_mean_what_they_mean_in_php(formula, value):
    body = answer(formula, tolerance=0.001) + stored(x=[-7], **{"lambda": [8]})
    (converted,) = imported(body, "calculatedsimple").converted
    assert float(variant_of(converted).parts[0].key) == pytest.approx(value)


@pytest.mark.parametrize(
    "formula",
    [
        "{x} ^ 2",
        "{x} // 2",
        "{y}",
        "x",
        "w0 + {x}",
        "rand()",
        "{x}.real",
        "1 / ({x} - 2)",
        "1j",
        "9 ** 9 ** 9",
        "tan(" * 30 + "1" + ")" * 30,
        "(" * 900 + "1" + ")" * 900,
        "",
        "1e999",
    ],
)
def test_a_formula_that_is_not_plain_arithmetic_skips_its_question(formula):
    reading = imported(answer(formula) + stored(x=[2]), "calculated")
    assert [each.name for each in reading.skipped] == ["One"]


def test_a_relative_tolerance_is_exact_when_there_is_one_key():
    body = answer("-{x}", tolerance=0.05, tolerance_type=1) + stored(x=[40])
    assert variant_of(imported(body, "calculated").converted[0]).parts[0].tolerance == 2


def test_rows_without_a_key_are_dropped_and_the_rest_still_pass_the_check():
    body = answer("1 / {x}", tolerance=0.01) + stored(x=[0, 2, 4])
    (converted,) = imported(body, "calculated").converted
    assert "left out: 1" in " ".join(converted.losses)
    assert engine.check_template(converted.source, draws=100).passed


def test_a_second_right_answer_is_reported_and_never_becomes_a_mistake():
    (converted,) = imported(answer(2) + answer(-2, feedback="Well done.")).converted
    assert "The answer -2 earned 100%" in converted.losses[0]
    assert variant_of(converted).parts[0].mistakes == ()


def test_a_text_that_fails_on_a_stored_row_is_listed_to_mend():
    body = answer("{x}") + stored(x=[0, 1])
    assert imported(body, "calculated", text="{=1/{x}}").converted[0].faults


@pytest.mark.parametrize("text", ["x " * 40_000, ""], ids=["long", "empty"])
def test_an_unusable_text_skips_only_its_own_question(text):
    assert [each.name for each in imported(answer(1), text=text).skipped] == ["One"]


@given(st.text("{}$\\`*_[]()<>&#!|~-+=1. xé:'\"%", min_size=1, max_size=25))
@settings(max_examples=80)
def test_text_stays_text(text):
    words = " ".join(f"{text} x".split())
    entities = "".join(f"&#{ord(each)};" for each in words)
    html = shown(entities)
    assert unescape(html) == f"<p>{words}</p>"
    assert "<" not in html[3:-4]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("{{ 6 * 7 }} costs $5 or $6", "<p>{{ 6 * 7 }} costs $5 or $6</p>"),
        ("<script>alert(1)</script><a href='javascript:x'>go</a>", "<p>go</p>"),
        ("<ol><li>one<li><i>two </i></ol>", "<li>\n<p><em>two</em></p>"),
        ("<table><tr><th>a|b<th>c<tr><td>1<td>2</table>", '<th scope="col">a|b</th>'),
        ("a<![x[ b>c<![ >", "<p>ac</p>"),
        ("10<sup>3</sup>", "<msup>"),
        (r"\( {{ 6 * 7 }} \)", "<mn>6</mn>"),
        (r"\(\nonsense $\)", r"\nonsense $"),
        ("a<br>1. b", "<p>a<br />\n1. b</p>"),
    ],
)
def test_html_keeps_its_meaning(html, expected):
    assert expected in shown(html)


def test_plain_and_markdown_texts_are_read_as_such():
    assert shown("<b> *a*", "plain_text") == f"<p>{escape('<b>')} *a*</p>"
    assert shown(r"*a* \(x_1\)", "markdown").startswith("<p><em>a</em> <math>")


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + SAMPLE,
        b"\n" + SAMPLE.replace(b"\n", b"\r\n"),
        SAMPLE.decode().encode("utf-16"),
        SAMPLE.decode().replace("UTF-8", "windows-1252").encode("cp1252"),
        unicodedata.normalize("NFD", SAMPLE.decode()).encode(),
    ],
    ids=["bom", "crlf", "utf-16", "windows-1252", "accents-apart"],
)
def test_a_file_saved_another_way_gives_the_same_drafts(sample, data):
    assert read_moodle(data, "entropy") == sample


def test_ids_clash_neither_with_each_other_nor_with_the_bank():
    twice = SAMPLE.replace(b"Ridge and sparsity", b"A stump")
    sources = [each.source for each in read_moodle(twice, "gini", {"a-stump"}).converted]
    assert [engine.load_template(sources[at]).id for at in (2, 4)] == ["a-stump-2", "a-stump-3"]


BAD_FILES = {
    "cannot be read as XML": SAMPLE[:-20],
    "not a text file": bytes(range(256)),
    "not Moodle XML": b"<html/>",
    "no questions": b"<quiz/>",
    "entities": b'<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>',
    "1,000 questions": b"<quiz>" + b"<question/>" * 1002 + b"</quiz>",
    "600,000 tags": b"<quiz>" * 600_001,
    "200,000 attributes": b"<quiz " + b'a="" ' * 200_001 + b"/>",
    "20 MB": b" " * (MAX_BYTES + 1),
}


@pytest.mark.parametrize("words", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(words):
    with pytest.raises(Refused, match=words):
        read_moodle(BAD_FILES[words], "gini")


def test_a_file_that_takes_too_long_is_refused():
    with pytest.raises(Refused, match="too long"):
        read_moodle(SAMPLE, "gini", clock=count(step=20).__next__)
