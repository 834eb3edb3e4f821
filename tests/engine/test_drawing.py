import pytest

from quizbank.engine import DrawError, draw
from tests.engine.writing import example, one_part, statuses, template, variant

PART = one_part("answer: 1\ndecimals: 0")


def test_a_seed_fixes_the_variant():
    relu = example("relu")
    assert draw(relu, 7).record() == draw(relu, 7).record() != draw(relu, 8).record()


def test_a_condition_guards_the_variables_below_it():
    guarded = template(PART + "variables:\n  a: integer(0, 2)\n  b: 1 / a\nrequire: [a != 0]")
    assert {draw(guarded, seed, strict=True).values["a"] for seed in range(40)} == {1, 2}


def test_a_condition_may_test_a_key():
    body = one_part("answer: a * a\ndecimals: 0", "a: 'integer(1, 4)'") + "require: [x > 5]"
    assert {draw(template(body), seed).parts[0].key for seed in range(30)} == {9, 16}


def test_a_condition_must_be_true_or_false():
    with pytest.raises(DrawError, match="true or false"):
        variant(PART + "variables:\n  a: integers(1, 3, size=2)\nrequire: [a > 0]")


def test_a_failed_try_is_logged_and_redrawn_unless_strict(caplog):
    risky = template(one_part("answer: 6 / a\ndecimals: 0", "a: 'integer(0, 1)'"))
    assert {draw(risky, seed).parts[0].key for seed in range(20)} == {6}
    assert "sample:4:" in caplog.text
    with pytest.raises(DrawError) as failure:
        [draw(risky, seed, strict=True) for seed in range(20)]
    assert failure.value.line == 4


def test_an_impossible_condition_gives_up_and_names_itself():
    with pytest.raises(DrawError, match="`a > 9` is not met"):
        variant(PART + "variables:\n  a: integer(1, 9)\nrequire: [a > 9]")


def test_redraws_share_one_limit_on_work():
    costly = PART + "variables:\n  a: sum([i * j for i in range(30) for j in range(30)])\n"
    assert variant(costly).values["a"] == 435**2
    with pytest.raises(DrawError) as failure:
        variant(costly + "require: [a < 0]")
    assert "No usable draw" not in failure.value.message


def test_one_part_can_be_served_alone_and_plain():
    drawn = draw(example("information-gain"), 1, only="h_parent", plain=True)
    assert [part.name for part in drawn.parts] == ["h_parent"]
    assert statuses(drawn, h_parent="1/3") == ["invalid"]
    assert "The gain is" in drawn.solution()


def test_an_unknown_part_cannot_be_served():
    with pytest.raises(DrawError, match="no part called `y`"):
        variant(PART, only="y")
