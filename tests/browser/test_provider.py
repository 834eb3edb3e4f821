"""Signing in at a real OpenID Connect provider on loopback, which `make setup` installs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.harness import free_port
from quizbank.accounts.environment import Provider
from quizbank.accounts.models import User
from tests.support.browser import require_program
from tests.support.cast import PASSWORD

PACKAGES = Path(sys.prefix) / "oidc-provider/node_modules"
SCRIPT = Path(__file__).parents[1] / "support/oidc_provider.cjs"


@pytest.fixture
def provider(settings, live_server, page):
    node = shutil.which("node") if (PACKAGES / "oidc-provider").is_dir() else None
    require_program(node, "Node.js, with oidc-provider from `make setup`,")
    port = free_port()
    command = [node, SCRIPT, str(port), f"{live_server.url}/account/oidc/callback/"]
    environment = os.environ | {"NODE_PATH": str(PACKAGES)}
    page.context.route("https://**", lambda route: route.abort())  # its pages ask for a web font
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "listening\n" in process.stdout
            settings.OIDC = Provider(f"http://127.0.0.1:{port}", "quizbank", "secret", "Campus")
            yield
        finally:
            process.terminate()


def sign_in_at_the_provider(page, login):
    page.get_by_role("link", name="Continue with Campus").click()
    page.locator("[name=login]").fill(login)
    page.locator("[name=password]").fill("any")
    page.get_by_role("button", name="Sign-in").click()
    page.get_by_role("button", name="Continue").click()


def test_a_newcomer_gets_an_account_and_a_student_joins_theirs(provider, visit, course, student):
    page = visit(f"/courses/join/{course.join_code}/")
    sign_in_at_the_provider(page, "asha")
    page.get_by_role("button", name="Join the course").click()
    expect(page.get_by_text("You have joined Machine Learning.")).to_be_visible()
    assert User.objects.get(name="Asha Rao", email="asha@example.org").email_proved

    page.context.clear_cookies()
    sign_in_at_the_provider(visit("/account/"), "student")
    page.get_by_role("link", name="Sign in to that account").click()
    page.get_by_label("Email address").fill(student.email)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Join them").click()
    expect(page.get_by_text("Campus now opens this account.")).to_be_visible()
    assert student.identities.get().subject == "student"
