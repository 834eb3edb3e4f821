import pytest

from quizbank.engine.figures import split_figure, tree
from tests.engine.figures.reading import elements, place, place_of, words

ROOT = [0, 2.5, "A", [1, -4, "B", "C"]]


def marked_words(figure):
    boxes = [
        [float(box.get(key)) for key in ("x", "y", "width", "height")]
        for box in elements(figure, "rect", "stroke-accent")
    ]
    return [
        text.text.replace("\N{NO-BREAK SPACE}", " ")
        for text in elements(figure, "text")
        for left, top, width, height in boxes
        if 0 < place(text)[0] - left < width and 0 < place(text)[1] - top < height
    ]


def full_tree(depth):
    return [0, depth, full_tree(depth - 1), full_tree(depth - 1)] if depth else "A"


def test_yes_leads_left_to_the_first_child():
    figure = tree([0, 2.5, "A", "B"])
    yes, no, first, second = (place_of(figure, word)[0] for word in ("yes", "no", "A", "B"))
    assert yes == first < second == no


def test_the_description_gives_every_route():
    assert tree(ROOT, features=["Age", "Debt"]).description == (
        "Decision tree. At the root: test Age ≤ 2.5. After yes: leaf A. After no: test Debt ≤ −4. "
        "After no, yes: leaf B. After no, no: leaf C."
    )


@pytest.mark.parametrize(
    ("options", "route"),
    [
        ({}, []),
        ({"point": [2.5, 0]}, ["x₁ ≤ 2.5", "A"]),
        ({"point": [3, -4]}, ["x₁ ≤ 2.5", "x₂ ≤ −4", "B"]),
        ({"point": [3, 0]}, ["x₁ ≤ 2.5", "x₂ ≤ −4", "C"]),
        ({"path": ["right"]}, ["x₁ ≤ 2.5", "x₂ ≤ −4"]),
    ],
)
def test_a_route_is_marked_and_a_tie_goes_left(options, route):
    assert marked_words(tree(ROOT, **options)) == route


def test_named_branches_can_be_followed():
    root = ["Outlook", [["sunny", "Go"], ["fog", "Wait"], ["rain", ["Windy?", "Stay", "Run"]]]]
    figure = tree(root, path=[2, 1])
    assert marked_words(figure) == ["Outlook", "Windy?", "Run"]
    assert figure.description.endswith("The marked route is: root, rain, no.")


def test_a_wide_tree_becomes_an_outline_with_a_row_for_each_leaf():
    def leaf_rows(figure):
        return {place(text)[1] for text in elements(figure, "text") if text.text == "A"}

    assert len(leaf_rows(tree(full_tree(3)))) == 1
    assert len(leaf_rows(tree(full_tree(4)))) == 16


def test_a_tree_that_contains_itself_is_refused():
    root = [0, 1, "A", "B"]
    root[2] = root
    with pytest.raises(ValueError, match="at most 6 tests"):
        tree(root)


@pytest.mark.parametrize(
    ("root", "options", "message"),
    [
        (full_tree(5), {}, "at most 16 leaves"),
        (ROOT, {"point": [9]}, "cannot be followed"),
        (ROOT, {"path": [0, 0]}, "past a leaf"),
        (["Windy?", "A", "B"], {"point": [1]}, "Give path instead"),
        ([0, "A", "B"], {}, "A node must be"),
    ],
)
def test_a_bad_tree_is_refused(root, options, message):
    with pytest.raises(ValueError, match=message):
        tree(root, **options)


def test_a_parent_holds_its_childrens_totals_unless_one_is_hidden():
    figure = split_figure([[8, 2], [1, "?"]], classes=["Yes", "No"], branches=["low", "high"])
    assert figure.description == (
        "A split. Parent has Yes: 9, No: ?. Child 1 (low) has Yes: 8, No: 2. "
        "Child 2 (high) has Yes: 1, No: ?."
    )


def test_a_hidden_count_is_not_worked_out_from_the_parent():
    figure = split_figure([[8, 2], [1, "?"]], parent=[9, 79])
    assert "77" not in " ".join([*words(figure), figure.description])


def test_counts_that_do_not_add_up_are_refused():
    with pytest.raises(ValueError, match="add up"):
        split_figure([[8, 2], [1, 5]], parent=[9, 8])
