import pytest

from quizbank.engine.figures import confusion_figure
from tests.engine.figures.reading import elements, place, place_of


@pytest.mark.parametrize(
    ("truth", "beside", "above"),
    [("rows", "Actual", "Predicted"), ("columns", "Predicted", "Actual")],
)
def test_the_axes_and_the_description_say_which_is_the_truth(truth, beside, above):
    figure = confusion_figure([[80, 40], [20, 60]], classes=["Ill", "Well"], truth=truth)
    assert [text.text for text in elements(figure, "text") if text.get("transform")] == [beside]
    assert f"{beside} Ill, {above.lower()} Ill: 80; {above.lower()} Well: 40." in figure.description
    x, y = place_of(figure, "40")
    heads = {text.text: place(text) for text in elements(figure, "text")}
    assert x == heads["60"][0] > heads["80"][0]
    assert y == heads["80"][1] < heads["60"][1]


def test_totals_do_not_give_away_a_hidden_cell():
    figure = confusion_figure([[1, 2, 3], [4, "?", 6], [7, 8, 9]], totals=True)
    assert figure.description.endswith("Row totals: 6, ?, 24. Column totals: 12, ?, 18. In all: ?.")


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[1, 2], [3, 4]], "Name the two classes"),
        ([[1, 2], [3]], "square"),
        ([[1, 2], [3, -4]], "negative"),
        ([[1] * 5] * 5, "2 to 4"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, message):
    with pytest.raises(ValueError, match=message):
        confusion_figure(matrix)
