import pytest

from quizbank.bank.versions import publish
from tests.quizzes.sitting import make_quiz


@pytest.fixture
def quiz(course, small_bank):
    """A product, a chain of two parts and a single choice, at two marks each."""
    return make_quiz(course, small_bank.values())


THIRDS = """\
id: thirds
title: A third
topic: gini
variables:
  n: 3 * integer(10, 99) + 1
question: Take {{ n }}.
parts:
  - {name: third, ask: 'What is a third of it?', answer: n / 3, decimals: 2}
"""


@pytest.fixture
def thirds(topics):
    return publish(THIRDS, owner=None).template
