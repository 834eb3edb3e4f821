from fractions import Fraction

import pytest

from grading import Unreadable
from quizbank.engine import DrawError, draw
from tests.engine.writing import marked, one_part, template, variant


def number(lines, variables=""):
    return variant(one_part(lines, variables), strict=True)


def with_mistake(mistake, answer="0.3"):
    return number(f"answer: {answer}\ndecimals: 2\nmistakes:\n  - {{name: a-slip, {mistake}}}")


@pytest.mark.parametrize(
    ("lines", "right", "wrong"),
    [
        ("answer: 0.1 + 0.2\ndecimals: 2", ["0.29", "0.31", "3/10", "30%"], ["0.2899", "0.3101"]),
        ("answer: 0.1 * 3 * 10\ndecimals: 0", ["3", "3.0", "6/2"], ["2", "4"]),
        ("answer: 0.001234\nsignificant: 2", ["0.0012", "0.0013"], ["0.0011", "0.0014"]),
        ("answer: 40\ntolerance: 2.5", ["37.5", "42.5"], ["37.4", "42.6"]),
        ("answer: 73.2\ndecimals: 1\npercent: true", ["73.2", "73.2%"], ["0.732"]),
        ("answer: 1.5\ndecimals: 1\nunit: bits", ["1.5", "1.5 bits"], ["1.7 bits"]),
    ],
)
def test_the_stated_precision_sets_the_range(lines, right, wrong):
    drawn = number(lines)
    assert {marked(drawn, typed).status for typed in right} == {"correct"}
    assert {marked(drawn, typed).status for typed in wrong} == {"incorrect"}


def test_a_part_shows_its_wording_key_and_range():
    (part,) = number("answer: 8 / 11\ndecimals: 2").parts
    assert part.instruction == "Give your answer to two decimal places."
    assert part.right_answer == "0.73"
    assert "<mfrac><mn>8</mn><mn>11</mn></mfrac>" in part.shown_key
    assert "0.7272" in part.shown_key
    assert part.accepted == "0.7173 to 0.7372"


@pytest.mark.parametrize("answer", ["8 / 11", "-2 / 3", "12345.678", "0.5", "1 / 70000"])
@pytest.mark.parametrize("precision", ["decimals: 3", "significant: 2", "tolerance: 0.025"])
def test_both_ends_of_the_shown_range_are_marked_right(answer, precision):
    drawn = number(f"answer: {answer}\n{precision}")
    ends = drawn.parts[0].accepted.split(" to ")
    assert [marked(drawn, end).status for end in ends] == ["correct", "correct"]


def test_reading_is_shown_only_when_it_is_not_obvious():
    (part,) = number("answer: 0.5\ndecimals: 2").parts
    assert part.read("0.25") == ""
    assert "<mfrac>" in part.read("1/4")
    with pytest.raises(Unreadable):
        part.read("1/")


def test_a_plain_part_refuses_arithmetic():
    assert marked(number("answer: 0.5\ndecimals: 2\nplain: true"), "1/2").status == "invalid"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("answer: 2.5\ndecimals: 0", "an integer"),
        ("answer: [1, 2]\ndecimals: 0", "must give a number"),
        ("answer: 1 < 2\ndecimals: 0", "must give a number"),
        ("answer: 1e40\ndecimals: 0", "at most"),
        ("answer: 1.5\ndecimals: 1\ndomain: [0, 1]", "outside"),
    ],
)
def test_an_unfit_key_fails_the_draw(lines, words):
    with pytest.raises(DrawError, match=words):
        number(lines)


def test_a_named_mistake_comes_before_a_general_diagnosis():
    drawn = with_mistake("value: 1 - x, feedback: That is the *other* class., label: Other class")
    named, general = marked(drawn, "0.7"), marked(drawn, "-0.3")
    assert (named.diagnosis, named.reveals_key) == ("a-slip", False)
    assert named.feedback == "That is the <em>other</em> class."
    assert (general.diagnosis, general.reveals_key) == ("wrong-sign", True)
    assert marked(drawn, "5").diagnosis == ""
    written = drawn.template.parts[0]
    assert written.describe("a-slip") == "Other class"
    assert written.describe("since-removed") == "Since removed"
    assert [(each.name, each.value) for each in drawn.parts[0].mistakes] == [
        ("a-slip", Fraction(7, 10))
    ]


@pytest.mark.parametrize("rest", ["feedback: Halve it., reveals_key: true", "feedback: '{{ x }}'"])
def test_feedback_can_reveal_the_key(rest):
    assert marked(with_mistake(f"value: 0.6, {rest}"), "0.6").reveals_key


@pytest.mark.parametrize("mistake", ["value: 1 / (x - x)", "value: 0.6, when: x > 1"])
def test_an_undefined_or_excluded_mistake_does_not_apply(mistake):
    drawn = with_mistake(f"{mistake}, feedback: Oops")
    assert marked(drawn, "0.6").diagnosis == ""
    assert drawn.parts[0].mistakes == ()


def test_broken_feedback_does_not_lose_the_mark():
    result = marked(with_mistake("value: 0.6, feedback: '{{ 1 / (x - x) }}'"), "0.6")
    assert (result.status, result.diagnosis, result.feedback) == ("incorrect", "a-slip", "")


@pytest.mark.parametrize(("extra", "seen"), [("", {1, 3}), (", may_coincide: true", {1, 2, 3})])
def test_a_draw_on_which_a_mistake_is_right_is_redrawn(extra, seen):
    mistakes = f"mistakes: [{{name: doubled, value: 2 * a, feedback: Oops{extra}}}]"
    loaded = template(one_part(f"answer: a * a\ndecimals: 0\n{mistakes}", "a: 'integer(1, 3)'"))
    assert {draw(loaded, seed).values["a"] for seed in range(30)} == seen


def test_a_mistake_that_rounds_into_the_range_coincides():
    with pytest.raises(DrawError, match="would be marked right"):
        with_mistake("value: 0.314, feedback: Oops")


@pytest.mark.parametrize(("count", "noun"), [(1, " class"), (2, " classes")])
def test_the_noun_after_a_count_agrees_with_it(count, noun):
    (part,) = variant(one_part(f"answer: {count}\ndecimals: 0\nunit: classes")).parts
    assert part.shown_key.endswith(noun)


@pytest.mark.parametrize(
    ("key", "right", "wrong", "ending"),
    [
        ("9 / 7", ["9/7", "1.28571"], "1.2857", "exactly, or to six significant figures."),
        ("3 / 2 ** 20", ["3/2^20", "2.86102e-6"], "0", "exactly, or to six significant figures."),
        ("9 / 8", ["9/8", "1.125"], "1.125001", "exactly."),
    ],
)
def test_an_exact_key_can_always_be_met(key, right, wrong, ending):
    drawn = variant(one_part(f"answer: {key}\ntolerance: 0"))
    assert drawn.parts[0].instruction == f"Give your answer {ending}"
    found = [marked(drawn, typed).status for typed in (*right, wrong)]
    assert found == ["correct", "correct", "incorrect"]
