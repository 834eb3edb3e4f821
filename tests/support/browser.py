"""Chromium from PATH, for the tests that take Playwright's `page`."""

import os
import shutil

import pytest
from django.conf import settings
from django.test.testcases import QuietWSGIRequestHandler
from playwright.sync_api import expect
from pytest_django.live_server_helper import LiveServer

from tests.support.cast import signed_in

PATIENCE_MS = 30_000  # only a failing test waits this long
# The headless shell is the same engine without the rest of the browser, and much quicker.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"]
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def require_program(path, name):
    """Skip a test whose program is missing, except in CI, where nothing may skip."""
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not on PATH")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    require_program(CHROMIUM, "Chromium")
    return {**browser_type_launch_args, "executable_path": CHROMIUM, "args": QUIET_FLAGS}


@pytest.fixture(scope="session")
def live_server():
    """pytest-django's would serve static files itself, and let the browser keep none of them."""
    QuietWSGIRequestHandler.disable_nagle_algorithm = True  # or each reply waits 40 ms
    server = LiveServer("localhost", start=False)
    server.thread.static_handler = lambda site: site
    server.start()
    yield server
    server.stop()


@pytest.fixture
def visit(live_server, page):
    """`visit(path, user)` opens a page as that person. A script error fails the test."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)

    def visit(path, user=None):
        if user is not None:
            name = settings.SESSION_COOKIE_NAME
            session = signed_in(user).cookies[name].value
            page.context.add_cookies([{"name": name, "value": session, "url": live_server.url}])
        page.goto(live_server.url + path)
        return page

    yield visit
    page.context.close()  # so that no request is in flight while the database is emptied
    assert not errors
