from fractions import Fraction

import pytest

from grading import NumberForm, Unreadable, read_vector, vectors_agree

HUNDREDTH = Fraction(1, 100)


def rows(*values):
    return tuple(tuple(Fraction(str(entry)) for entry in row) for row in values)


@pytest.mark.parametrize(
    "typed",
    [
        *["(1, -2)", "[1 -2]", "1,-2", "1 −2", "[1; -2]", "<1, -2>", "⟨1, −2⟩", "w = (1, -2)ᵀ."],
        *["[1 -2]'", "[[1], [-2]]", "array([ 1., -2.])", "[ 1. -2.]", "(2/2, -sqrt(4))"],
        *["[3 - 2 -2]", "-(-1, 2)", "(2, -4)/2", "1/2 [2, -4]", "(1/√4)*(2, -4)", "{1, -2}"],
        *[r"\begin{bmatrix} 1 \\ -2 \end{bmatrix}", r"$\left(1, -2\right)^\top$"],
        *["1 and -2", "[1,-2]T", "(2/2, -4/2) = (1, -2)", "(1, -4/2 = -2)", "[Fraction(2, 2), -2]"],
        *["A=1, B=-2", "w1 = 1, w2 = -2", "w₁=1; w₂=−2", "x=1 y=-2", "(u: 1, v: -2)"],
        *["w = (w1=1, w2=-2)", "dL/dw1 = 1 and dL/dw2 = -4/2 = -2", "(w, b) = (1, -2)"],
    ],
)
def test_a_vector_reads_in_any_spelling(typed):
    assert vectors_agree(read_vector(typed), rows([1, -2]), Fraction(0))


@pytest.mark.parametrize(
    "typed",
    [
        *["[1 2; 3 4]", "[[1,2],[3,4]]", "[[1 2]\n [3 4]]", "[[1 2][3 4]]", "(1, 2), (3, 4)"],
        *["1, 2; 3, 4", "[1 3; 2 4]^T", r"\begin{pmatrix}1&2\\3&4\\\end{pmatrix}"],
    ],
)
def test_a_matrix_reads_in_any_spelling(typed):
    assert read_vector(typed).rows == rows([1, 2], [3, 4])


def test_spaces_separate_entries_unless_commas_do():
    assert read_vector("[1 1/2 100]").rows == rows([1, 0.5, 100])
    assert read_vector("[1 1/2, 100]").rows == rows([1.5, 100])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("[1 2; 3]", "different lengths"),
        ("(1,)", "missing"),
        ("(1, 2", "brackets"),
        ("(1,2) or (2,1)", "brackets"),
        ("(1,2)*2+1", "Sums"),
        ("1+2(1,2)", "factor in brackets"),
        ("[1,000, 2]", "1000.5"),
        ("[1, 2 300]", "1000.5"),
        ("[0,5 1,5]", "two numbers"),
        ("(1, 9^9^9^9)", "too large"),
        ("(3 -0,5)", "separate the entries"),
        ("(1/2, 1) = (0.7, 1)", "disagree"),
        ("(1, 2) = (1, 2, 3)", "different numbers"),
        ("w2=1, w1=2", "in doubt"),
        ("w0=1, w1=2", "in doubt"),
        ("w=1, b=2", "in doubt"),
        ("w1=1, w3=2", "in doubt"),
        ("w=(1, 2), b=3", "in doubt"),
        ("(1, w2=2)", "every entry"),
        pytest.param("½," * 200, "too long", id="spelt out at length"),
        ("1 " * 37, "36 entries"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_vector(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *["b=3, w1=1, w2=2", "W_2 = 2 b = 3 w₁ = 1", "(b, w1, w2) = (3, 1, 2)", "1, 2, 3"],
        *["w = (1, 2), b = 3", "b=3; w=[1,2]^T", "w'=(1,2) b'=3", "b_new=3, w1_new=1, w2_new=2"],
    ],
)
def test_entries_that_the_part_names_may_come_in_any_order(typed):
    assert read_vector(typed, labels=["w1", "w2", "b"]).rows == rows([1, 2, 3])


@pytest.mark.parametrize(
    "typed",
    ["a=1, b=2, c=3", "w1=1, w1=2, b=3", "w1=1, w2=2", "w=(1,2,3), b=4", "w1=1, w1'=2, b=3"],
)
def test_other_names_than_the_parts_are_refused(typed):
    with pytest.raises(Unreadable, match="Give w1, w2, b, each once"):
        read_vector(typed, labels=["w1", "w2", "b"])


def test_an_exam_part_wants_plain_entries():
    assert read_vector("(0.5, -2)", NumberForm(plain=True)).rows == rows([0.5, -2])
    with pytest.raises(Unreadable, match="plain decimals"):
        read_vector("(1/2, -2)", NumberForm(plain=True))


@pytest.mark.parametrize("typed", ["3", "(1, 2, 3)", "[1 2; 3 4]"])
def test_the_wrong_shape_is_refused_rather_than_marked(typed):
    with pytest.raises(Unreadable, match="takes a vector of 2 numbers"):
        vectors_agree(read_vector(typed), rows([1, 2]), HUNDREDTH)


def test_every_entry_must_be_within_the_tolerance():
    assert vectors_agree(read_vector("(1.01, 1.99)"), rows([1, 2]), HUNDREDTH)
    assert not vectors_agree(read_vector("(1, 2.011)"), rows([1, 2]), HUNDREDTH)


@pytest.mark.parametrize("key", [[3, 4], [300, 400], [0.003, 0.004]])
@pytest.mark.parametrize(
    ("typed", "agrees"),
    [
        ("(-6, -8)", True),
        ("(0.6, 0.8)", True),
        ("(1, 1.33)", True),
        ("(0, 0)", False),
        ("(0.001, 0.001)", False),
        ("(3, -4)", False),
        ("(0, 4)", False),
        ("(3, 4.4)", False),
    ],
)
def test_a_direction_is_judged_whatever_either_scale(typed, key, agrees):
    assert vectors_agree(read_vector(typed), rows(key), HUNDREDTH, up_to_scale=True) is agrees


def test_an_exact_direction_may_be_given_at_unit_length():
    assert vectors_agree(read_vector("(1, 3)/√10"), rows([1, 3]), Fraction(0), up_to_scale=True)


def test_the_preview_shows_the_shape():
    assert read_vector("[1 2; 3 4]").latex == r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"
