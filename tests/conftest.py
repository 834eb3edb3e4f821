import gc
import os
import sys

import hypothesis
import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.core.management import call_command
from django.db import connections
from django.db.models.signals import post_migrate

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
    "tests.support.walker",
]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test of a page or a server spends much time waiting."""
    return len(os.sched_getaffinity(0)) + 1 if sys.platform == "linux" else None


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The long tests go first, or one worker would be left with them at the end."""
    slow = {"playwright", "walker"}
    items.sort(key=lambda it: not ("own_site" in it.keywords or slow & set(it.fixturenames)))


def pytest_collection_finish():
    """Or the collector would go through sympy, scikit-learn and Django again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0)
    # Nothing uses these, and Django would make them again whenever it has emptied the database.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)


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
