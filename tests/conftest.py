import hypothesis
import pytest

from quizbank.site import throttle

pytest_plugins = ["tests.support.cast", "tests.support.browser"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    throttle.forget_all()
