import itertools
import re
from pathlib import Path

import pytest

from quizbank.engine import DrawError, check_template, draw
from tests.engine.writing import EXAMPLES, one_part, source

WIDE = "a: 'integer(1, 50)'"
SOUND = one_part("answer: a\ndecimals: 0", WIDE)


def check(body, draws=200, **options):
    return check_template(source(body), draws=draws, **options)


def choice(first, second, extra=""):
    options = f"[{{text: P, correct: {first}}}, {{text: Q, correct: {second}}}, {{text: R}}]"
    return one_part(f"kind: choice\noptions: {options}\n{extra}", WIDE)


def with_mistake(mistake):
    return one_part(f"answer: a\ndecimals: 0\nmistakes:\n  - {{name: slip, {mistake}}}", WIDE)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_pass(path):
    report = check_template(path.read_text(), draws=200)
    assert report.faults == ()
    assert report.distinct_variants > 150


def test_the_template_in_the_manual_passes():
    manual = (Path(__file__).parents[3] / "docs" / "template-format.md").read_text()
    assert check_template(re.search("```yaml\n(.*?)```", manual, re.S)[1], draws=200).passed


def test_a_source_that_does_not_load_is_reported_not_raised():
    report = check("colour: red\n" + SOUND)
    assert [fault.line for fault in report.faults] == [1]
    assert report.template is None


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (one_part("answer: 1 / (a - 7)\ndecimals: 3", WIDE), 4, "zero"),
        (one_part("answer: exp(a * 100)\nsignificant: 3", WIDE), 4, ""),
        (one_part("answer: a / 2\ndecimals: 0", WIDE), 4, "an integer"),
        (choice("a < 25", "a > 25"), 5, "No option is right"),
        (choice("a <= 25", "a >= 25"), 5, "both right"),
        (choice("a <= 25", "a >= 25", "show: 3"), 5, "needs 2 wrong options"),
    ],
)
def test_a_failing_draw_is_refused_with_a_seed_that_shows_it(body, line, words):
    report = check(body)
    (fault,) = report.faults
    assert fault.line == line
    assert words in fault.message
    assert report.failing_seeds[0] == fault.seed
    with pytest.raises(DrawError) as failure:
        draw(report.template, fault.seed, strict=True)
    assert failure.value.fault(fault.seed) == fault


RARELY_BROKEN = "'Then {{ 1 / (a - 7) }}'"


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (f"question: {RARELY_BROKEN}\n{SOUND}", 1),
        (f"hints:\n  - Fine.\n  - {RARELY_BROKEN}\n{SOUND}", 3),
        (f"solution: |\n  Fine.\n\n  {RARELY_BROKEN}\n{SOUND}", 4),
        (SOUND.replace("What is it?", RARELY_BROKEN), 3),
        (with_mistake(f"value: -a, feedback: {RARELY_BROKEN}"), 7),
        (choice("true", "false").replace("text: R", f"text: R, feedback: {RARELY_BROKEN}"), 5),
        (choice("true", "false", "show: 2").replace("text: R", f"text: {RARELY_BROKEN}"), 5),
    ],
)
def test_every_text_is_rendered(body, line):
    report = check(body)
    (fault,) = report.faults
    assert fault.line == line
    assert fault.seed is not None


@pytest.mark.parametrize(("most", "passes"), [(0, False), (2, False), (4, True)])
def test_one_try_in_twenty_must_be_usable(most, passes):
    body = one_part("answer: a\ndecimals: 0\nconstant_because: Few values", WIDE)
    report = check(f"require:\n  - a > 0\n  - a <= {most}\n{body}")
    assert [fault.line for fault in report.faults] == ([] if passes else [3])
    assert all("Loosen it" in fault.message for fault in report.faults)


def test_a_mistake_that_is_always_right_is_named_as_the_cause():
    (fault,) = check(with_mistake("value: a, feedback: Oops")).faults
    assert fault.line == 7
    assert "may_coincide" in fault.message


@pytest.mark.parametrize(
    ("mistake", "why"), [("value: 1 / (a - a)", "zero"), ("value: -a, when: a > 50", "`when`")]
)
def test_a_mistake_that_never_applies_is_refused(mistake, why):
    (fault,) = check(with_mistake(f"{mistake}, feedback: Oops")).faults
    assert (fault.line, "applies on no draw" in fault.message) == (7, True)
    assert why in fault.message


def test_a_key_that_cannot_be_typed_is_refused():
    (fault,) = check(one_part("answer: a * 1e-200 * 1e-105\nsignificant: 2", WIDE)).faults
    assert fault.line == 2
    assert "does not accept the key" in fault.message


def test_gini_of_two_counts_is_guessable_at_two_decimals():
    body = one_part("answer: gini(c)\ndecimals: 2", "c: 'integers(1, 40, size=2)'")
    report = check(body)
    (fault,) = report.faults
    assert "answering 0.49 " in fault.message
    assert report.guess.share == pytest.approx(0.35, abs=0.02)
    assert draw(report.template, fault.seed).parts[0].key >= 0.48
    assert check(body.replace("decimals: 2", "decimals: 3")).passed


@pytest.mark.parametrize(("second", "lines"), [("a + 1", []), ("a % 2", [6]), ("a / a", [6])])
def test_guessing_is_judged_on_each_numeric_part(second, lines):
    first = one_part("answer: a\ndecimals: 0")
    body = f"{first}  - {{name: y, ask: And, answer: {second}, decimals: 0}}\n"
    assert [
        fault.line for fault in check(body + "variables: {a: 'integer(1, 50)'}").faults
    ] == lines


def test_a_fixed_direction_is_guessable_at_any_scale():
    body = one_part("kind: vector\nanswer: [a, -2 * a]\ndecimals: 0", WIDE)
    assert check(body).passed
    assert not check(body.replace("decimals: 0", "decimals: 0\n    up_to_scale: true")).passed


@pytest.mark.parametrize(
    ("body", "passes"),
    [
        (one_part("answer: 1\ndecimals: 0", WIDE), False),
        (one_part("answer: 1\ndecimals: 0\nconstant_because: They sum to one.", WIDE), True),
        (one_part("answer: 1\ndecimals: 0", "a: 5"), True),
    ],
)
def test_a_constant_key_needs_a_reason_unless_nothing_is_drawn(body, passes):
    assert check(body).passed is passes


def test_a_short_check_does_not_call_a_sound_template_guessable():
    assert check(SOUND, draws=1).passed


def test_a_runaway_expression_stops_the_check_at_once():
    runaway = "sum([sum([i * j for i in range(5000)]) for j in range(5000)])"
    report = check(one_part(f"answer: {runaway}\ndecimals: 0"))
    assert [fault.line for fault in report.faults] == [4]
    assert report.tries == 1


def test_the_texts_of_a_variant_share_one_limit_on_work():
    costly = "'{{ sum([sum([i * j for i in range(200)]) for j in range(100)]) }}'"
    assert check(f"hints: [{costly}]\n{SOUND}", draws=1).passed
    (fault,) = check(f"hints: [{', '.join([costly] * 10)}]\n{SOUND}", draws=1).faults
    assert "too much work" in fault.message


@pytest.mark.parametrize("which", ["clock", "cpu_clock"])
def test_a_check_that_runs_out_of_time_refuses(which):
    report = check(SOUND, seconds=5, **{which: itertools.count().__next__})
    assert "too slow" in report.faults[0].message
    assert report.draws < 10


def test_the_report_counts_variants_keys_and_redraws():
    report = check(
        "require: [a != 4]\n" + one_part("answer: a * a\ndecimals: 0", "a: 'integer(-5, 4)'"), 500
    )
    assert report.distinct_variants == 9
    (keys,) = report.keys
    assert [bar.label for bar in keys.bars] == ["0", "1", "4", "9", "16", "25"]
    assert sum(bar.count for bar in keys.bars) == report.draws == 500
    (redraws,) = report.redraws
    assert (redraws.line, redraws.share) == (1, pytest.approx(0.1, abs=0.04))
    assert report.guess.share == pytest.approx(2 / 9, abs=0.06)


def test_many_distinct_keys_are_binned():
    (keys,) = check(SOUND).keys
    assert len(keys.bars) == 20
    assert sum(bar.count for bar in keys.bars) == 200
