"""A confusion matrix whose axes say which is the truth."""

from typing import Any

from .arguments import check_switches, read_count, read_labels, read_list, total_of
from .geometry import box_around
from .lettering import LINE_HEIGHT, SMALL, widest, wrap
from .svg import WIDTH, Canvas, Figure, paint

CELL_HEIGHT = 42
WIDEST_CELL = 84
TITLE_ROOM = 26


def confusion_figure(
    matrix: Any, *, classes: Any = None, truth: str = "rows", totals: bool = False
) -> Figure:
    """A confusion matrix of 2 to 4 classes, with its axes titled Actual and Predicted.

    `matrix` is drawn as it is written. A cell may be short text such as "?" or "TP".

    - `classes`: the classes' names. Two classes must be named, since books differ on their order:
      `["Positive", "Negative"]` for `[[TP, FN], [FP, TN]]`, but `["Negative", "Positive"]` for
      what `confusion_matrix` gives. More classes are A, B, … by default.
    - `truth="columns"`: the columns are the actual classes, in place of the rows.
    - `totals=true`: add each row's and column's total, or "?" where one of its cells is text.

    >>> confusion_figure([[80, 40], [20, "?"]], classes=["Spam", "Not spam"])
    """
    check_switches(totals=totals)
    rows = read_list(matrix, "matrix", 2, 4)
    size = len(rows)
    rows = [read_list(row, "Each row of matrix (which is square)", size) for row in rows]
    cells = [[read_count(cell, "A cell") for cell in row] for row in rows]
    if not isinstance(truth, str) or truth not in ("rows", "columns"):
        raise ValueError('truth must be "rows" or "columns".')
    down, across = ("Actual", "Predicted") if truth == "rows" else ("Predicted", "Actual")
    if classes is None:
        if size == 2:
            raise ValueError(
                'Name the two classes in order, such as classes=["Positive", "Negative"].'
            )
        classes = list("ABCD"[:size])
    classes = read_labels(classes, "classes", size, 20)

    sentences = [f"Confusion matrix. Rows are the {down.lower()} class."]
    for name, row in zip(classes, cells, strict=True):
        counts = (f"{across.lower()} {other}: {n}" for other, n in zip(classes, row, strict=True))
        sentences.append(f"{down} {name}, {'; '.join(counts)}.")
    if totals:
        row_totals = [read_count(total_of(row), "A total") for row in rows]
        sums = [total_of(column) for column in zip(*rows, strict=True)]
        *column_totals, overall = [read_count(n, "A total") for n in (*sums, total_of(sums))]
        sentences.append(
            f"Row totals: {', '.join(row_totals)}. Column totals: {', '.join(column_totals)}. "
            f"In all: {overall}."
        )
        cells = [[*row, total] for row, total in zip(cells, row_totals, strict=True)]
        cells.append([*column_totals, overall])
        classes = [*classes, "Total"]

    canvas = Canvas()
    return canvas.figure(_draw(canvas, cells, classes, size, down, across), sentences)


def _draw(
    canvas: Canvas, cells: list[list[str]], names: list[str], size: int, down: str, across: str
) -> float:
    row_heads = [wrap(name, 76, SMALL) for name in names]
    head_width = max(widest(lines, SMALL) for lines in row_heads) + 8
    width = min(WIDEST_CELL, (WIDTH - 12 - TITLE_ROOM - head_width) / len(names))
    height = max(CELL_HEIGHT, max(map(len, row_heads)) * LINE_HEIGHT + 4)
    left = (WIDTH + TITLE_ROOM + head_width - width * len(names)) / 2 - 2
    font_size = next(
        (each for each in (16, 14, SMALL) if all(widest(row, each) < width - 4 for row in cells)), 0
    )
    if not font_size:
        raise ValueError("The cells do not fit on this figure. Use shorter counts or class names.")

    heads = [wrap(name, width - 4, SMALL) for name in names]
    is_level = all(widest(lines, SMALL) <= width - 4 for lines in heads)
    head_height = max(map(len, heads)) * LINE_HEIGHT if is_level else widest(names, SMALL)
    top = TITLE_ROOM + head_height + 6
    canvas.text((left + width * size / 2, 13), across)
    canvas.text((left - head_width - 13, top + height * size / 2), down, upright=False)

    for index, name in enumerate(names):
        x, y = left + (index + 0.5) * width, top + (index + 0.5) * height
        if is_level:
            middle = top - 4 - len(heads[index]) * LINE_HEIGHT / 2
            canvas.paragraph((x, middle), heads[index], colour="muted", size=SMALL)
        else:
            canvas.text(
                (x, top - 6), name, colour="muted", size=SMALL, anchor="start", upright=False
            )
        canvas.paragraph((left - 7, y), row_heads[index], colour="muted", size=SMALL, anchor="end")
        for column, cell in enumerate(cells[index]):
            centre = left + (column + 0.5) * width, y
            is_total = size in (index, column)
            if not is_total:
                style = paint("tint" if column == index else "surface", "muted", width=1)
                canvas.rectangle(box_around(centre, width, height), style)
            canvas.text(centre, cell, colour="muted" if is_total else "ink", size=font_size)
    return top + height * len(names) + 8
