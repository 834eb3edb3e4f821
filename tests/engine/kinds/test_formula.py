import pytest

from quizbank.engine import DrawError
from tests.engine.writing import load_faults, marked, one_part, source, variant


def formula(lines):
    return one_part(f"kind: formula\nsymbols: [K]\n{lines}", "a: 3")


@pytest.mark.parametrize(
    ("typed", "status", "diagnosis"),
    [
        ("2 + 3k^2", "correct", ""),
        ("3K^2", "incorrect", "no-priors"),
        ("3K + 2", "incorrect", ""),
        ("3K +", "invalid", ""),
    ],
)
def test_any_equivalent_formula_is_right(typed, status, diagnosis):
    mistakes = "mistakes: [{name: no-priors, value: a * K**2, feedback: Add the priors.}]"
    result = marked(variant(formula(f"answer: a * K**2 + a - 1\n{mistakes}")), typed)
    assert (result.status, result.diagnosis) == (status, diagnosis)


def test_the_solution_can_show_the_key():
    drawn = variant(formula("answer: K / a") + "solution: It is ${{ x }}$.")
    assert "<mfrac><mi>K</mi><mn>3</mn></mfrac>" in drawn.solution()


@pytest.mark.parametrize(("ends", "status"), [("[1, 5]", "correct"), ("[-5, -1]", "incorrect")])
def test_a_range_says_where_formulas_must_agree(ends, status):
    drawn = variant(formula(f"answer: sqrt(K**2)\nranges: {{K: {ends}}}"))
    assert marked(drawn, "K").status == status


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (formula("answer: K\nranges: {n: [0, 1]}"), "not one of"),
        (formula("answer: K\nranges: {K: [0, inf]}"), "finite"),
        (formula("answer: a").replace("[K]", "[a]"), "both a symbol"),
        (one_part("kind: formula\nanswer: 1"), "`symbols` is missing"),
    ],
)
def test_symbols_and_ranges_are_checked(body, words):
    (fault,) = load_faults(source(body))
    assert words in fault.message


def test_an_infinite_constant_fails_the_draw():
    with pytest.raises(DrawError, match="finite"):
        variant(formula("answer: K + inf"), strict=True)


def test_the_instruction_shows_a_greek_symbol_and_how_to_type_it():
    (part,) = variant(one_part("kind: formula\nsymbols: [lam, w]\nanswer: 2 * lam * w")).parts
    assert part.instruction == "Give a formula in terms of λ (type lam) and w."
