from random import Random

import pytest
from django.utils import timezone

from quizbank.demo.term import simulate_term


@pytest.fixture
def term(instructor, small_bank):
    """A simulated course of 24 students."""
    return simulate_term(instructor, 24, 1600, timezone.now(), Random(3), a_pool=1)


@pytest.fixture
def product(small_bank):
    return small_bank["product"]
