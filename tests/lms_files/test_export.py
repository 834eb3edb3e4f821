import base64
import re
from fractions import Fraction
from functools import cache
from html import unescape
from random import Random
from xml.etree import ElementTree

import pytest
from django.conf import settings

from quizbank import engine
from quizbank.bank.versions import publish
from quizbank.lms_files.incoming.files import read_moodle
from quizbank.lms_files.outgoing.moodle import write_moodle
from quizbank.lms_files.outgoing.selection import Selection
from quizbank.lms_files.outgoing.targets import left_out
from quizbank.quizzes.models import Item
from quizbank.site.refusal import Refused
from tests.lms_files.files import (
    exported,
    moodle_questions,
    qti_groups,
    selection_of,
    unzipped,
    variant_of,
)
from tests.quizzes.sitting import make_quiz
from tests.support.bank import CHAIN, PICK, PRODUCT

HEAD = "id: t\ntitle: A <b> & c\ntopic: gini\n"
THIRDS = (
    HEAD
    + r"""
question: |
  Is <b>this</b> {1:NM:=4} or \\(x\\) at \$\$5? It is $a < 5%$.

  {{ scatter([[0, 0], [1, 2]], [0, 1]) }}
parts:
  - {name: p, ask: Two thirds, answer: 2 / 3, decimals: 2, marks: 0.5, mistakes: [
      {name: flipped, value: 1.5, feedback: 'See $\{ \frac{3}{2} \}$ ~ #1 & <i>.'}]}
  - {name: f, kind: formula, symbols: [x], ask: Double it, answer: 2 * x}
  - {name: v, kind: vector, ask: A pair, answer: '[3 * p, -1]', decimals: 1}
  - name: m
    kind: multiple
    ask: Which are odd?
    shuffle: false
    options:
      - {text: '1', correct: true}
      - {text: '2'}
      - {text: '3', correct: true}
      - {text: '5', correct: true}
"""
)
ODD = THIRDS[: THIRDS.index("  - {name: p")] + THIRDS[THIRDS.index("  - name: m") :]
FORMULA = HEAD + "question: Q\nparts: [{name: f, kind: formula, symbols: [x], ask: A, answer: x}]"


def numbers_in(html):
    return [int(number) for number in re.search(r"Take (\d+) and (\d+)", html).groups()]


def fractions_of(question):
    return [answer.get("fraction") for answer in question.findall("answer")]


def test_a_moodle_number_has_its_key_first_and_then_its_mistakes():
    questions = moodle_questions(exported("moodle", selection_of(PRODUCT), 5))
    assert len(questions) == 5
    for question in questions:
        a, b = numbers_in(question.findtext("questiontext/text"))
        answers = [(x.findtext("text"), x.findtext("tolerance")) for x in question.iter("answer")]
        assert answers == [(str(a * b), "0"), (str(a + b), "0")]
        assert fractions_of(question) == ["100", "0"]
        assert f"gives {a * b}" in question.findtext("generalfeedback/text").replace(",", "")


def test_each_template_has_a_moodle_category_of_its_own():
    root = ElementTree.fromstring(exported("moodle", selection_of(PRODUCT, PRODUCT)))
    top = "$course$/top/Week 1//2"
    paths = [each.text for each in root.findall("question/category/text")]
    assert paths == [top, f"{top}/A product", f"{top}/A product 2"]


def test_fractions_come_from_moodles_list(course, small_bank):
    (odd,) = moodle_questions(exported("moodle", selection_of(ODD)))
    assert fractions_of(odd) == ["33.33333", "-100", "33.33333", "33.33333"]
    quiz = make_quiz(course, [small_bank["pick"]], gate_mode=True)
    (pick,) = moodle_questions(exported("moodle", Selection.of_quiz(quiz), 1))
    assert sorted(fractions_of(pick)) == ["-33.33333"] * 3 + ["100"]
    assert pick.findtext("defaultgrade") == "2"


def test_several_parts_make_a_cloze_whose_only_gaps_are_ours():
    (question,) = moodle_questions(exported("moodle", selection_of(THIRDS)))
    gaps = re.findall(r"\{(\d*):([A-Z_]+):(.*?)\}", question.findtext("questiontext/text"))
    assert [(weight, kind, body.split("~")[0]) for weight, kind, body in gaps[:3]] == [
        ("1", "NUMERICAL", "=0.666666666667:0.01"),
        ("1", "NUMERICAL", "=2:0.1"),
        ("1", "NUMERICAL", "=-1:0.1"),
    ]
    assert [gap[:2] for gap in gaps[3:]] == [("2", "MULTIRESPONSE")]
    _, mistake = gaps[0][2].split("~")
    as_moodle_reads_it = unescape(mistake).replace(r"\}", "}").replace(r"\#", "#")
    assert as_moodle_reads_it == r"%0%1.5:0.01#See \(\{ \frac{3}{2} \}\) ~ #1 &amp; &lt;i&gt;."


def test_maths_is_latex_and_other_text_stays_text():
    (question,) = moodle_questions(exported("moodle", selection_of(ODD)))
    html = question.findtext("questiontext/text")
    assert re.findall(r"\\\(.*?\\\)|\$\$|<math|<b>", html) == [r"\(a &lt; 5\%\)"]


def test_a_figure_is_a_file_in_both_formats():
    (question,) = moodle_questions(exported("moodle", selection_of(ODD)))
    file = question.find("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in question.findtext("questiontext/text")
    assert ElementTree.fromstring(base64.b64decode(file.text)).tag.endswith("svg")
    package = exported("canvas", selection_of(ODD))
    (path,) = re.findall('src="(.*?)"', qti_groups(package)[0].findtext(".//{*}mattext"))
    files = unzipped(package)
    assert files[path] == base64.b64decode(file.text)
    assert f'href="{path}"' in files["imsmanifest.xml"].decode()


def test_canvas_gets_one_range_for_a_number_and_none_for_a_mistake():
    number, vector, _ = qti_groups(exported("canvas", selection_of(THIRDS)))
    (condition,) = number.findall(".//{*}conditionvar")
    assert [(test.tag.split("}")[1], test.text) for test in condition] == [
        ("vargte", "0.656666666667"),
        ("varlte", "0.676666666667"),
    ]
    asked = vector.findtext(".//{*}mattext")
    assert "Two thirds" in asked
    assert "only entry 1 of 2" in asked
    assert vector.findtext(".//{*}vargte") == "1.9"


def test_canvas_gets_a_group_for_each_part_with_its_share_of_the_marks(course, small_bank):
    quiz = make_quiz(course, [small_bank["chain"]], marks=3)
    Item.objects.create(quiz=quiz, position=1, marks=4)
    total, triple, pool = qti_groups(exported("canvas", Selection.of_quiz(quiz), 8))
    for group, points in ((total, "1.5"), (triple, "1.5"), (pool, "4")):
        assert group.findtext(".//{*}selection_number") == "1"
        assert group.findtext(".//{*}points_per_item") == points
    assert len(triple.findall("{*}item")) == 8
    for item in triple.findall("{*}item"):
        key = 3 * sum(numbers_in(item.findtext(".//{*}mattext")))
        assert item.findtext(".//{*}vargte") == item.findtext(".//{*}varlte") == str(key)


def test_canvas_gives_full_marks_for_the_right_options():
    odd, pick = qti_groups(exported("canvas", selection_of(ODD, PICK), 1))
    assert [each.text for each in odd.findall(".//{*}and/{*}varequal")] == ["1", "3", "4"]
    assert [each.text for each in odd.findall(".//{*}not/{*}varequal")] == ["2"]
    last_rule = pick.findall(".//{*}respcondition")[-1]
    assert last_rule.findtext("{*}setvar") == "100"
    right = last_rule.findtext(".//{*}varequal")
    assert pick.findtext(f".//{{*}}response_label[@ident='{right}']//{{*}}mattext")[-1] in "02468"


def test_a_quizs_variant_that_comes_up_twice_is_drawn_again(course, topics):
    few = PRODUCT.replace("integer(101, 199)", "3").replace("integer(11, 49)", "integer(4, 6)")
    quiz = make_quiz(course, [publish(few, owner=None).template] * 6)
    assert len(moodle_questions(exported("moodle", Selection.of_quiz(quiz), 2))) == 12


def test_both_files_say_what_was_left_out():
    selection = selection_of(THIRDS, FORMULA, CHAIN)
    in_moodle = exported("moodle", selection).decode()
    in_canvas = unzipped(exported("canvas", selection))["README.txt"].decode()
    for words in ("part f, is a formula", "whole question", "all or nothing", "only 1 of the 2"):
        assert words in in_moodle
        assert words in in_canvas
    assert not list(left_out(selection_of(PRODUCT)))


@pytest.mark.parametrize(
    ("sources", "words"), [([FORMULA], "nothing here"), ([PRODUCT] * 11, "1,000 draws")]
)
def test_an_empty_or_oversized_export_is_refused(sources, words):
    with pytest.raises(Refused, match=words):
        exported("moodle", selection_of(*sources), 100)


def keys_of(parts):
    """Each number's range and each option's truth, in order."""
    return [
        [option.correct for option in part.options] if part.options else key_range
        for part in parts
        if part.kind != "formula" and not getattr(part.template, "up_to_scale", False)
        for key_range in part.key_ranges or [None]
    ]


def test_the_whole_bank_comes_back_from_moodle_xml_with_the_same_keys_and_ranges(monkeypatch):
    monkeypatch.setattr(engine, "load_template", cache(engine.load_template))  # each is read twice
    paths = sorted(settings.FIXTURES_DIR.glob("questions/*/*.yaml"))
    selection = selection_of(THIRDS, *(path.read_text(encoding="utf-8") for path in paths))
    groups = selection.draw(1, Random(7))
    reading = read_moodle(write_moodle(selection, groups, []), "gini")

    assert [each.name for each in reading.skipped] == ["About this export"]
    sent = [group.variants[0] for group in groups if keys_of(group.variants[0].parts)]
    assert len(sent) > 100
    for original, back in zip(sent, reading.converted, strict=True):
        assert keys_of(variant_of(back).parts) == keys_of(original.parts), back.name
        assert not back.faults, back.name
        assert not [loss for loss in back.losses if "formula" in loss], back.name
    assert variant_of(reading.converted[0]).parts[0].mistakes[0].value == Fraction(3, 2)
