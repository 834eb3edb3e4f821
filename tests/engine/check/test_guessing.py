import itertools
import random

import pytest

from quizbank.engine.check.guessing import best_guess


def inside(point, boxes):
    return sum(
        all(low <= x <= high for x, (low, high) in zip(point, box, strict=True)) for box in boxes
    )


@pytest.mark.parametrize("size", [1, 2, 3])
def test_the_best_guess_agrees_with_trying_every_point(size):
    rng = random.Random(size)
    for _ in range(15):
        corners = [[rng.randint(0, 6) for _ in range(size)] for _ in range(25)]
        boxes = [tuple((x, x + rng.randint(0, 3)) for x in corner) for corner in corners]
        most = max(inside(point, boxes) for point in itertools.product(range(10), repeat=size))
        guess = best_guess(boxes, 1 / 3)
        point = [float(number) for number in guess.numbers]
        assert guess.share == most / 25
        assert inside(point, boxes) == most
        assert inside(point, [boxes[guess.seed]]) == 1


def test_vectors_of_different_lengths_are_different_answers():
    assert best_guess([((1, 1),) * 2, ((1, 1),) * 3, ((1, 1),) * 3], 1 / 3).share == 2 / 3
