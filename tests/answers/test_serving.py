import random

from quizbank.answers.serving import draw_variant
from quizbank.bank.versions import publish, published
from tests.support.bank import PRODUCT


def test_a_draw_that_fails_is_logged_and_redrawn(topics, caplog):
    fragile = PRODUCT.replace("question:", "  c: 1 / (a % 5)\nquestion:")
    version = published(publish(fragile, owner=None).pk)
    rng = random.Random(1)
    assert all(draw_variant(version, rng).values["a"] % 5 for _ in range(30))
    assert "This divides by zero" in caplog.text
