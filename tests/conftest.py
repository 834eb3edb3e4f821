import hypothesis
import pytest

from quizbank.bank.versions import published
from quizbank.site import memo, throttle

pytest_plugins = [
    "tests.support.cast",
    "tests.support.bank",
    "tests.support.browser",
    "tests.support.full_site",
]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_process():
    """Ids are reused from test to test, so nothing remembered may outlive one."""
    published.cache_clear()
    memo.forget_all()
    throttle.forget_all()
