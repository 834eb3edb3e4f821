"""Installed outside the checkout, `quizbank serve` serves a styled question."""

import re
import shutil
import site
import subprocess
import sys
import venv

import pytest

from benchmarks.harness import ROOT, Client, Server
from tests.support.browser import require_program

pytestmark = pytest.mark.own_site


def run(*command):
    subprocess.run(command, check=True)


def as_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}")
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    require_program(
        shutil.which("git") if (ROOT / ".git").exists() else None, "git, with a checkout,"
    )
    return f"git+file://{ROOT}"


@pytest.mark.parametrize("source", [as_wheel, as_git_url])
def test_an_installed_quizbank_serves_a_styled_question(source, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    # Borrowing the libraries installed here keeps the test quick, and off the network.
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text(site.getsitepackages()[0])
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    run(home / "bin/python", "-m", "pip", "install", *options, source(tmp_path))

    env = {
        "QUIZBANK_DATA_DIR": str(tmp_path / "data"),
        "DJANGO_SETTINGS_MODULE": "quizbank.settings",
    }
    with Server([home / "bin/quizbank"], env=env) as server:
        client = Client(server.port)
        page = client.get("/")
        address = re.search(r'href="(/static/css/site\.\w+\.css)"', page.text)[1]
        styles = client.get(address)
        assert 'class="ask"' in page.text
        assert "--accent" in styles.text
        assert "immutable" in styles.headers["Cache-Control"]
        for _ in range(2):  # each encoding is remembered apart
            assert client.get(address).body == styles.body
            plain = client.send("GET", address, headers={"Accept-Encoding": "identity"})
            assert plain.body.decode() == styles.text
        assert client.send("GET", address, headers={"Range": "bytes=0-9"}).status == 206
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "Fractions" in client.get("/help/typing-answers/").text
        picture = re.search(r'<img src="(.*?)"', client.get("/help/students/").text)[1]
        assert client.get(picture).body == (ROOT / "docs/pictures/today.webp").read_bytes()
        assert "Traceback" not in client.get("/no-such-page").text
    assert (tmp_path / "data/secret-key").stat().st_mode & 0o077 == 0
