import os

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from quizbank.accounts.models import SetupLink
from quizbank.operations.management.commands.serve import Command
from quizbank.operations.preparing import agree_on_key, collect_static_files, prepare_site

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("host", "site_url", "warned"),
    [("0.0.0.0", "", True), ("0.0.0.0", "http://192.0.2.1", False), ("127.0.0.1", "", False)],
)
def test_listening_beyond_loopback_needs_the_sites_address(host, site_url, warned, settings, capfd):
    settings.SITE_URL = site_url
    Command().announce(host, 8000)
    assert ("QUIZBANK_URL is not set" in capfd.readouterr().err) == warned


def test_the_set_up_link_is_printed_but_not_to_the_journal(monkeypatch, capfd):
    Command().announce("127.0.0.1", 8000)
    token = SetupLink.objects.get().token
    assert token in capfd.readouterr().out

    monkeypatch.setenv("JOURNAL_STREAM", f"{os.fstat(1).st_dev}:{os.fstat(1).st_ino}")
    Command().announce("127.0.0.1", 8000)
    journal = capfd.readouterr().out
    assert token not in journal
    assert "quizbank setup_link" in journal

    call_command("setup_link")
    assert capfd.readouterr().out == f"http://127.0.0.1:8000/account/setup/{token}/\n"


def test_a_changed_key_is_refused_until_it_is_meant(settings):
    agree_on_key(replace=False)
    settings.SECRET_KEY = "another " * 8
    with pytest.raises(CommandError, match="--new-key"):
        agree_on_key(replace=False)
    agree_on_key(replace=True)
    agree_on_key(replace=False)


def test_an_old_release_leaves_a_newer_database_alone():
    MigrationRecorder(connection).record_applied("bank", "9999_later")
    with pytest.raises(CommandError, match="newer Quizbank"):
        prepare_site()


def test_static_files_are_collected_again_only_when_one_has_changed(settings, tmp_path):
    (tmp_path / "source").mkdir()
    source, collected = tmp_path / "source/a.css", tmp_path / "static/a.css"
    settings.STATIC_ROOT, settings.STATICFILES_DIRS = collected.parent, [source.parent]
    source.write_text("p {}")
    collect_static_files()
    collected.unlink()
    collect_static_files()
    assert not collected.exists()
    source.write_text("b {}")
    collect_static_files()
    assert collected.read_text() == "b {}"
