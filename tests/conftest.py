import gc

import hypothesis
import pytest
from django.core.management import call_command
from django.db import connections

from quizbank.bank.versions import published
from quizbank.site import memo, throttle

pytest_plugins = [
    "tests.support.cast",
    "tests.support.bank",
    "tests.support.browser",
    "tests.support.clock",
    "tests.support.first_release",
    "tests.support.full_site",
    "tests.support.lms",
    "tests.support.smtp",
]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_collection_finish():
    """Or the collector would go through sympy, scikit-learn and Django again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0)


@pytest.fixture(autouse=True)
def _fresh_process():
    """Ids are reused from test to test, so nothing remembered may outlive one."""
    published.cache_clear()
    memo.forget_all()
    throttle.forget_all()


@pytest.fixture(scope="session")
def playwright(playwright):
    """While its event loop runs, Django keeps a second connection, which nothing else closes."""
    yield playwright
    connections.close_all()


@pytest.fixture(scope="session")
def base_url():
    """pytest-playwright declares its own in a way that pytest warns of. `visit` needs none."""
