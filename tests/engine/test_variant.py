import json
from fractions import Fraction

import pytest

from quizbank.engine import DrawError, draw, load_template, rederive, reopen
from tests.engine.writing import EXAMPLES, example, marked, statuses, template, variant

SUM = """
variables:
  a: integer(11, 50)
  b: integer(1, 9)
  total: a - b
parts:
  - name: x
    ask: Add them.
    answer: total
    decimals: 0
"""
PICK = """
parts:
  - name: x
    kind: choice
    ask: Which is even?
    options:
      - {text: Three, correct: true}
      - {text: Four}
      - {text: Five}
"""


def stored(drawn):
    return json.loads(json.dumps(drawn.record(), sort_keys=True, allow_nan=False))


def everything_shown(drawn):
    parts = [
        (part.ask, part.instruction, part.shown_key, part.accepted, part.right_answer)
        for part in drawn.parts
    ]
    options = [(each.text, each.feedback) for part in drawn.parts for each in part.options]
    return drawn.question(), parts, options, drawn.solution()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("restore", [reopen, rederive])
def test_a_stored_variant_comes_back_as_it_was(path, restore):
    loaded = load_template(path.read_text())
    for seed in range(10):
        drawn = draw(loaded, seed)
        back = restore(loaded, stored(drawn))
        assert everything_shown(back) == everything_shown(drawn)
        assert stored(back) == stored(drawn)


def test_a_record_keeps_the_part_served_and_its_form():
    relu = example("relu")
    back = reopen(relu, stored(draw(relu, 3, only="y", plain=True)))
    assert statuses(back, y="1+1") == ["invalid"]


def test_reopening_marks_against_the_stored_key():
    record = stored(variant(SUM))
    record["parts"]["x"]["key"] = 1234
    assert marked(reopen(template(SUM), record), "1234").status == "correct"


def test_a_record_in_another_format_is_refused():
    with pytest.raises(DrawError, match="format"):
        reopen(template(SUM), stored(variant(SUM)) | {"format": 99})


def test_rederiving_keeps_the_samples_and_ignores_conditions_and_mistakes():
    drawn = variant(SUM)
    corrected = SUM.replace("a - b", "a + b").replace("11, 50", "100, 200") + (
        "    mistakes: [{name: same, value: total, feedback: Oops}]\nrequire: [a > 99]"
    )
    again = rederive(template(corrected), stored(drawn))
    assert again.parts[0].key == drawn.values["a"] + drawn.values["b"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("total: a - b", "total: a + integer(1, 2)", "No values of `total`"),
        ("b: integer(1, 9)", "b: 5", "drawn values of `b`"),
        ("b: integer(1, 9)", "b: integer(1, 9) + integer(1, 9)", ""),
        ("b: integer(1, 9)", "b: sum(integers(1, 9, size=3))", ""),
        ("a - b", "a / (b - b)", "zero"),
        ("name: x", "name: y", "no number part called `y`"),
    ],
)
def test_rederiving_refuses_what_the_stored_samples_cannot_serve(old, new, words):
    with pytest.raises(DrawError) as refusal:
        rederive(template(SUM.replace(old, new)), stored(variant(SUM)))
    assert words in refusal.value.message


def test_rederiving_refuses_a_version_that_leaves_a_sample_unused():
    two_draws = SUM.replace("b: integer(1, 9)", "b: integer(1, 9) + integer(1, 9)")
    with pytest.raises(DrawError, match="`b`"):
        rederive(template(SUM), stored(variant(two_draws)))


@pytest.mark.parametrize(
    "options",
    [
        "[{text: Three}, {text: Four, correct: true}, {text: Five}]",
        "[{text: Seven}, {text: Five}, {text: Three}, {text: Four, correct: true}]",
        "[{text: Three}, {text: Four (4), correct: true}, {text: Five}]",
    ],
)
def test_rederiving_keeps_each_letter_on_the_option_that_the_student_saw(options):
    corrected = template(PICK[: PICK.index("options:")] + f"options: {options}")
    for seed in range(6):
        drawn = variant(PICK, seed)
        four = next(each.letter for each in drawn.parts[0].options if each.text == "Four")
        assert rederive(corrected, stored(drawn)).parts[0].right_answer == four


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("[{text: Five}, {text: Three}, {text: Four (4), correct: true}]", "cannot be found"),
        ("[{text: Three}, {text: Four, correct: true}]", "cannot be found"),
        ("[{text: Three}, {text: Four}, {text: Five}, {text: Six, correct: true}]", "None of"),
    ],
)
def test_rederiving_refuses_options_that_it_cannot_account_for(options, words):
    corrected = template(PICK[: PICK.index("options:")] + f"options: {options}")
    with pytest.raises(DrawError, match=words):
        rederive(corrected, stored(variant(PICK)))


def test_a_widened_variant_accepts_more_and_leaves_the_original_alone():
    drawn = variant(SUM)
    near = str(drawn.values["total"] + 2)
    wider = drawn.widened("x", Fraction(2))
    assert marked(reopen(drawn.template, stored(wider)), near).status == "correct"
    assert marked(drawn, near).status == "incorrect"
