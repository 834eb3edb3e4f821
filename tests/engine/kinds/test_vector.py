import pytest

from quizbank.engine import DrawError, TemplateError
from tests.engine.writing import marked, one_part, variant


def vector(lines):
    return variant(one_part(f"kind: vector\n{lines}"), strict=True)


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("(0.33, -2)", "correct"),
        ("[1/3 -2]", "correct"),
        ("[0.33; -2]", "correct"),
        ("(0.35, -2)", "incorrect"),
        ("(0.67, -4)", "incorrect"),
        ("(0.33, -2, 0)", "invalid"),
    ],
)
def test_each_entry_must_be_in_range(typed, status):
    assert marked(vector("answer: [1 / 3, -2]\ndecimals: 2"), typed).status == status


@pytest.mark.parametrize(
    ("typed", "right"),
    [("(1, -2)", True), ("(-0.5, 1)", True), ("(1, 2)", False), ("(0, 0)", False)],
)
def test_a_direction_may_have_any_scale(typed, right):
    drawn = vector("answer: [2, -4]\ndecimals: 0\nup_to_scale: true")
    assert (marked(drawn, typed).status == "correct") is right


def test_a_matrix_is_read_row_by_row():
    drawn = vector("answer: [[1, 2], [3, 4]]\ndecimals: 0")
    (part,) = drawn.parts
    assert "2 rows of 2" in part.instruction
    assert part.plain_key == [[1, 2], [3, 4]]
    assert marked(drawn, part.right_answer).status == "correct"
    assert marked(drawn, "[1 3; 2 4]").value == "[1, 3; 2, 4]"


def test_a_vector_can_be_a_named_mistake():
    mistakes = "mistakes: [{name: swapped, value: [2, 1], feedback: Order matters.}]"
    drawn = vector(f"answer: [1, 2]\ndecimals: 0\n{mistakes}")
    assert marked(drawn, "(2, 1)").diagnosis == "swapped"


@pytest.mark.parametrize("answer", ["3", "[]", "[[1, 2], [3]]", "range(17)", "[0, 0]", "['a', 1]"])
def test_an_unfit_key_fails_the_draw(answer):
    with pytest.raises(DrawError) as failure:
        vector(f"answer: {answer}\ndecimals: 0\nup_to_scale: true")
    assert failure.value.line == 5


def test_labels_let_the_entries_come_in_any_order():
    drawn = vector("answer: [1, 2]\ndecimals: 0\nlabels: [w, b]")
    assert marked(drawn, "b = 2, w = 1").status == "correct"
    assert marked(drawn, "b = 1, w = 2").status == "incorrect"


@pytest.mark.parametrize("answer", ["[1, 2, 3]", "[[1, 2], [3, 4]]"])
def test_labels_must_fit_the_key(answer):
    with pytest.raises(DrawError, match="each entry of a vector"):
        vector(f"answer: {answer}\ndecimals: 0\nlabels: [w, b]")


def test_labels_must_differ_as_typed():
    with pytest.raises(TemplateError, match="typed alike"):
        vector("answer: [1, 2]\ndecimals: 0\nlabels: [w1, W_1]")


def test_a_vector_shows_and_reads_its_unit():
    drawn = vector("answer: [36, 52]\ndecimals: 0\nunit: min")
    assert drawn.parts[0].shown_key.endswith(" min")
    assert marked(drawn, "36 minutes, 52 minutes").status == "correct"
    assert marked(drawn, "36 s, 52 s").status == "invalid"


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("(8020, 0.612)", "correct"),
        ("(8007, 0.6133)", "correct"),
        ("(8028, 0.612)", "incorrect"),
        ("(8017, 0.614)", "incorrect"),
        ("(8017, -7)", "incorrect"),
    ],
)
def test_significant_figures_apply_to_each_entry(typed, status):
    drawn = variant(one_part("kind: vector\nanswer: '[8017, 0.6123]'\nsignificant: 3"))
    assert marked(drawn, typed).status == status
