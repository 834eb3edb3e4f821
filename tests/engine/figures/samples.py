"""Seeded random calls of every figure, like those that templates make."""

import random
from math import exp

from scipy.cluster.hierarchy import linkage

import mlcore
from quizbank.engine.figures import FIGURES

WORDS = ["Yes", "No", "Spam", "Not spam", "setosa", "versicolor", "Positive", "Negative", "Warm"]
SHAPES = [(2, 1), (1, 2, 1), (2, 2, 1), (2, 3, 1), (3, 2, 1), (3, 3, 1), (2, 2, 2, 1), (2, 2, 2)]


def sometimes(rng, **options):
    return {name: value for name, value in options.items() if rng.random() < 0.4}


def lattice(rng, count, low, high):
    return [[rng.randint(low, high), rng.randint(low, high)] for _ in range(count)]


def network(rng):
    sizes = rng.choice(SHAPES)
    divisor = rng.choice([1, 1, 2, 10])

    def numbers(count):
        return [rng.randint(-9, 9) / divisor for _ in range(count)]

    layers = [[numbers(sizes[i]) for _ in range(size)] for i, size in enumerate(sizes[1:])]
    biases = [numbers(size) for size in sizes[1:]]
    return (numbers(sizes[0]), layers), sometimes(rng, biases=biases, active=True)


def tree(rng):
    labels = rng.choice([["A", "B"], ["0", "1"], WORDS])
    in_words = rng.random() < 0.3

    def grow(depth):
        if depth == 0 or (depth < 3 and rng.random() < 0.3):
            return rng.choice(labels)
        if not in_words:
            return [rng.randrange(2), rng.randint(-9, 40) / 2, grow(depth - 1), grow(depth - 1)]
        if depth == 3 and rng.random() < 0.5:
            return ["Outlook", [[name, grow(1)] for name in ("sunny", "overcast", "rain")]]
        return [rng.choice(["Is it windy?", "Owns a house?"]), grow(depth - 1), grow(depth - 1)]

    root = grow(rng.choice([3, 3, 4]))
    if in_words:
        return (root,), sometimes(rng, path=[1])
    return (root,), sometimes(rng, point=lattice(rng, 1, 0, 20)[0], features=["Age", "Income"])


def split_figure(rng):
    count, width = rng.randint(2, 4), rng.randint(2, 4)
    children = [[rng.choice(["?", *range(0, 120, 9)]) for _ in range(count)] for _ in range(width)]
    branches = ["sunny", "overcast", "light rain", "x₁ ≤ 2.5"][:width]
    classes = rng.sample(WORDS, count)
    return (children,), sometimes(rng, classes=classes, branches=branches, test="Outlook")


def confusion_figure(rng):
    size, most = rng.randint(2, 4), rng.choice([9, 99, 2000])
    matrix = [[rng.randint(0, most) for _ in range(size)] for _ in range(size)]
    matrix[0][1] = rng.choice(["?", 5])
    options = sometimes(rng, truth="columns", totals=True)
    return (matrix,), options | {"classes": rng.sample(WORDS, size)}


def scatter(rng):
    count, (low, high) = rng.randint(3, 12), rng.choice([(0, 6), (-4, 4), (-10, 10), (10, 90)])
    points = lattice(rng, count, low, high)
    if rng.random() < 0.15:
        points = [[x / 10, y / 10] for x, y in points]
    classes = rng.choice([[-1, 1], [0, 1, 2], ["Spam", "Not spam"], list("ABCD")])
    options = sometimes(rng, names=list("ABCDEFGHIJKL"[:count]))
    w = [rng.randint(1, 3) / 2, rng.randint(-3, 3) / 2]
    b = -w[0] * points[0][0] - w[1] * points[0][1] + 1
    x, y = points[1]
    options |= rng.choice(
        [
            {"w": w, "b": b, "margins": True, "support": [0, 1]},
            {"w": w, "b": b, "shade": True},
            {"query": [points[0][0], y]},
            {"centres": [[x + 0.5, y], points[2]], "centre_names": ["μ₁", "μ₂"]},
            {"arrows": [[2, 1], [[x, y], [x - 1, y + 2]]], "arrow_names": ["u", "v"]},
            {"cuts": [[0, x + 0.5], [1, y + 0.5, x + 0.5, 99]]},
            {"hulls": True},
        ]
    )
    return (points, [rng.choice(classes) for _ in points]), options


def _curves(rng, trace):
    labels = [1] * rng.randint(2, 7) + [0] * rng.randint(2, 7)
    curves = [
        trace(labels, [rng.random() + label / 3 for label in labels])
        for _ in range(rng.choice([1, 1, 2, 4]))
    ]
    marks = rng.choice([0, 2, 4])
    names = rng.choice([list("PQRS"), ["t = 0.8", "t = 0.65", "t = 0.5", "t = 0.2"]])
    options = {"points": curves[0][:marks], "point_names": names[:marks]}
    return (curves,), options | sometimes(rng, shade=True, names=WORDS[2 : 2 + len(curves)])


def roc_figure(rng):
    return _curves(rng, mlcore.roc_points)


def pr_figure(rng):
    arguments, options = _curves(rng, mlcore.pr_points)
    return arguments, options | sometimes(rng, chance=0.4, steps=True)


def plot(rng):
    scale, count = 10 ** rng.randint(-3, 5), rng.choice([6, 11, 61])
    x = [-5 + 10 * index / (count - 1) for index in range(count)]
    y = [[scale / (1 + exp(-k * each)) for each in x] for k in (1, -2, 0.3)[: rng.randint(1, 3)]]
    marks = {"points": [[0, scale / 2], [1, scale * 0.6]], "point_names": ["P", "minimum"]}
    titles = {"x_label": "Depth of the tree", "y_label": "Validation error"}
    return (x, y), marks | sometimes(rng, **titles, y_range=[scale / 4, scale * 0.8])


def dendrogram(rng):
    count = rng.choice([2, 4, 5, 6, 7, 8, 12])
    method, metric = rng.choice(["single", "complete"]), rng.choice(["euclidean", "cityblock"])
    merges = linkage([divmod(cell, 20) for cell in rng.sample(range(400), count)], method, metric)
    names = rng.choice([[f"P{index + 1}" for index in range(count)], (WORDS * 2)[:count]])
    return (merges,), sometimes(rng, cut=rng.randint(1, 12), names=names)


def sample_calls(name, count):
    """Arguments and options for `count` calls of the figure with this name."""
    return [globals()[name](random.Random(seed)) for seed in range(count)]


def sample_figures(name, count):
    return [
        FIGURES[name](*arguments, **options) for arguments, options in sample_calls(name, count)
    ]


def figures_at_their_limits():
    """Large inputs and long labels, which random samples seldom reach."""
    rng, draw = random.Random(0), FIGURES
    long_names = ["Iris versicolor", "Women with MSc", "Windowmakers", "Unknown or mixed"]
    question = "Has the customer ever missed a payment?"
    wide_tree = "Approve"
    for depth in range(4):
        wide_tree = [depth, 1000.25, wide_tree, wide_tree]
    wordy_tree = [question, [[name, [question, "Approve it", "Refer"]] for name in long_names]]
    chain = [[index, 12 + index - 2 if index > 1 else 0, 10 + index / 7] for index in range(1, 12)]
    titles = {"x_label": "Number of training examples", "y_label": "Mean squared error on test"}
    crowd = [[rng.gauss(0, 1), rng.gauss(0, 1)] for _ in range(26)]
    six = [[1] * 6] * 6
    return [
        draw["network"]([-12.5] * 3, [[[-0.125] * 3] * 3, [[10.25] * 3]], biases=[-1.5, 2]),
        draw["network"](
            [12.5, 3], [[[2.25, 11]] * 2] * 2 + [[[-3.75] * 2]], biases=[1, 2, 3], active=True
        ),
        draw["network"]([""] * 6, [six, six, six, six[:3]], weights=False),
        draw["tree"](wide_tree, features=long_names, path=[1, 0, 1, 1]),
        draw["tree"](wordy_tree, path=[2, 0]),
        draw["split_figure"](
            [[1000] * 4] * 4, classes=long_names, branches=long_names, test=question
        ),
        draw["confusion_figure"]([[1000] * 4] * 4, classes=long_names),
        draw["scatter"](
            crowd,
            [i % 4 for i in range(26)],
            classes=long_names,
            names=[f"P{i}" for i in range(26)],
        ),
        draw["scatter"]([[1e6, 0], [3e6, 1]], **titles),
        draw["scatter"]([[0, -500], [1, 900]], **titles),
        draw["roc_figure"](
            [], points=[[i / 50, 1 - i / 90] for i in range(20)], point_names=range(20)
        ),
        draw["pr_figure"](
            [[[0, 1], [0.5, 1 - i / 5], [1, 0.2]] for i in range(4)], names=long_names, chance=0.2
        ),
        draw["plot"]([-1e9, 1e9], [-1e9, 1e9], **titles),
        draw["plot"]([1000.001, 1000.02], [1e-7, 3e-7], **titles),
        draw["dendrogram"](chain, names=[name[:12] for name in long_names] * 3, cut=11, decimals=4),
    ]
