import re

import pytest

from quizbank import cli


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["quizbank", *arguments])
        cli.main()
        return capsys.readouterr().out

    monkeypatch.setattr("django.setup", lambda: None)  # again, it would replace pytest's logging
    return run


def test_help_says_what_our_commands_do_and_leaves_out_djangos(run):
    said = run()
    assert re.search(r"^  backup +Copy a SQLite site", said, re.MULTILINE)
    assert "set_role" in said
    assert "flush" not in said


def test_the_version_is_ours_and_not_djangos(run):
    assert re.fullmatch(r"Quizbank \d+\.\d+\.\d+\n", run("--version"))
