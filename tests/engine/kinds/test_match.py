import json

import pytest

from quizbank.engine import DrawError, check_template, rederive
from tests.engine.writing import marked, one_part, source, template, variant

CAPITALS = {"France": "Paris", "Peru": "Lima", "Japan": "Tokyo", "Kenya": "Nairobi"}


def matching(pairs=CAPITALS, more=""):
    listed = ", ".join(f"{{left: {left}, right: {right}}}" for left, right in pairs.items())
    return one_part(f"kind: match\npairs: [{listed}]\n{more}")


def letters(drawn, pairs=CAPITALS):
    """What a student who believes `pairs` picks, from the page alone."""
    (part,) = drawn.parts
    letter = {side.text: side.label for side in part.rights}
    return [letter[pairs[side.text]] for side in part.lefts]


@pytest.mark.parametrize("seed", range(5))
def test_only_the_true_matches_are_right(seed):
    drawn = variant(matching(more="show: 3\nextra: [Oslo]"), seed)
    a, b, c = letters(drawn)
    assert [len(drawn.parts[0].lefts), len(drawn.parts[0].rights)] == [3, 4]
    for typed in (f"1{a}2{b}3{c}", f"3-{c}, 1-{a}, 2-{b}", f"{a}{b}{c}".lower()):
        assert marked(drawn, typed).status == "correct"
    swapped = marked(drawn, f"{b}{a}{c}")
    assert (swapped.status, swapped.feedback) == ("incorrect", "1 of the 3 matches is right.")
    assert drawn.parts[0].guess_chance == 1 / 24


@pytest.mark.parametrize("typed", ["1A2B", "ABCDA", "ABCZ", "1A1B2C3D4A", "1A2B3C4", "?", "é"])
def test_an_unfinished_or_unreadable_answer_costs_no_try(typed):
    assert marked(variant(matching()), typed).status == "invalid"


def test_a_shared_right_side_is_shown_once():
    pairs = {"Lyon": "France", "Nice": "France", "Cusco": "Peru"}
    drawn = variant(matching(pairs))
    assert sorted(side.text for side in drawn.parts[0].rights) == ["France", "Peru"]
    assert marked(drawn, "".join(letters(drawn, pairs))).status == "correct"


def test_one_mix_up_is_described_alike_in_every_order():
    muddled = CAPITALS | {"Peru": "Tokyo", "Japan": "Lima"}
    for seed in range(4):
        drawn = variant(matching(), seed)
        typed = "".join(letters(drawn, muddled))
        assert list(drawn.parts[0].ways_to_describe(marked(drawn, typed).value)) == [
            "Matched “Peru” to “Tokyo”",
            "Matched “Japan” to “Lima”",
        ]
        assert "Peru → Tokyo" in drawn.parts[0].in_words(typed)


def test_a_correction_keeps_the_order_that_was_shown():
    served = variant(matching(CAPITALS | {"Peru": "Tokyo", "Japan": "Lima"}), 3)
    record = json.loads(json.dumps(served.record()))
    corrected = rederive(template(matching()), record)
    assert corrected.parts[0].shown_texts == served.parts[0].shown_texts
    assert marked(corrected, "".join(letters(served))).status == "correct"
    with pytest.raises(DrawError, match="cannot be found"):
        rederive(template(matching({"France": "Paris", "Peru": "Lima"})), record)


def test_sides_that_always_look_the_same_are_refused():
    body = matching({"a": "'{{ 1 + 1 }}'", "b": "'2'"})
    assert "looks the same" in check_template(source(body), draws=3).faults[0].message
