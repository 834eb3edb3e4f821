from email import message_from_string, policy

import pytest
from django.core.mail.message import sanitize_address

from benchmarks.harness import free_port
from quizbank.site import environment, lanes
from quizbank.site.costs import Cost
from quizbank.site.environment import SettingError

READERS = {
    "DATABASE_URL": environment.database,
    "EMAIL_URL": lambda _: environment.email(),
    "QUIZBANK_DATA_DIR": environment.data_dir,
    "QUIZBANK_DEBUG": lambda _: environment.flag("QUIZBANK_DEBUG"),
    "QUIZBANK_PROXIES": lambda _: environment.proxies(),
    "QUIZBANK_SECRET_KEY": environment.secret_key,
    "QUIZBANK_URL": lambda _: environment.site_url(),
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "localhost"),
        ("DATABASE_URL", "postgress://me:hunter2@localhost/quiz"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/quiz"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost"),
        ("DATABASE_URL", "postgresql://me:hunter2/x@localhost/quiz"),
        ("DATABASE_URL", "postgresql://me:12#hunter2@localhost/quiz"),
        ("DATABASE_URL", "postgresql://me:hunter2@localhost:port/quiz"),
        ("DATABASE_URL", "sqlite://"),
        ("EMAIL_URL", "localhost"),
        ("EMAIL_URL", "smtp://me:hunter2@localhost:port"),
        ("EMAIL_URL", "smtp://me:hunter2@localhost:25"),  # with no sender
        ("QUIZBANK_DATA_DIR", __file__),
        ("QUIZBANK_DEBUG", "maybe"),
        ("QUIZBANK_PROXIES", "nginx"),
        ("QUIZBANK_SECRET_KEY", "hunter2"),
        ("QUIZBANK_URL", "quiz.example.org"),
        ("QUIZBANK_URL", "https://example.org/quiz"),
        ("QUIZBANK_URL", "https://example.org:99999"),
        ("QUIZBANK_URL", "https://me:hunter2@example.org"),
    ],
)
def test_a_malformed_setting_is_named_and_its_password_is_not(name, value, data, monkeypatch):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingError, match=name) as refusal:
        READERS[name](data)
    assert "hunter2" not in str(refusal.value)


def test_the_sites_address_is_written_as_a_browser_writes_it(monkeypatch):
    monkeypatch.setenv("QUIZBANK_URL", " HTTPS://Quiz.Example.org:443/ ")
    assert environment.site_url() == "https://quiz.example.org"


def test_a_database_url_keeps_its_own_options(data, monkeypatch):
    url = "postgresql://me:a%2Fb@localhost/quiz?sslmode=require&connect_timeout=9"
    monkeypatch.setenv("DATABASE_URL", url)
    database = environment.database(data)
    assert database["PASSWORD"] == "a/b"
    assert database["OPTIONS"].items() >= {"sslmode": "require", "connect_timeout": 9}.items()


def test_a_missing_psycopg_says_what_to_install(data, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://localhost/quiz")
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(SettingError, match=r"pip install 'psycopg\[binary,pool\]'"):
        environment.database(data)


def test_too_old_a_sqlite_is_named_but_does_not_stop_postgresql(data, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 35, 0))
    assert environment.database(data)["NAME"].parent == data
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    with pytest.raises(SettingError, match=r"3\.35 or newer, and this Python has 3\.34\.1"):
        environment.database(data)
    monkeypatch.setenv("DATABASE_URL", "postgresql://localhost/quiz")
    assert environment.database(data)["NAME"] == "quiz"


def test_options_in_the_database_url_keep_the_lock_timeout(data, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://localhost/quiz?options=-c%20search_path%3Dq")
    options = environment.database(data)["OPTIONS"]["options"]
    assert options == "-c lock_timeout=20s -c search_path=q"


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("q@example.org", ""),
        ("Quizbank, CS Dept <q@example.org>", "Quizbank, CS Dept"),
        ('"Quizbank, CS Dept" <q@example.org>', "Quizbank, CS Dept"),
        ("Dr. Zoë (ML): quizzes<q@example.org>", "Dr. Zoë (ML): quizzes"),
        ("q@example.org (Quizbank)", "Quizbank"),
    ],
)
def test_a_sender_is_read_as_people_write_it(monkeypatch, given, name):
    monkeypatch.setenv("EMAIL_URL", "smtp://localhost")
    monkeypatch.setenv("QUIZBANK_FROM_EMAIL", given)
    header = sanitize_address(environment.email()["DEFAULT_FROM_EMAIL"], "utf-8")
    [read] = message_from_string(f"From: {header}", policy=policy.default)["From"].addresses
    assert (read.display_name, read.addr_spec) == (name, "q@example.org")


@pytest.mark.parametrize("given", ["", "Quizbank", "a@", "a@b.org, c@d.org", "A\nB <a@b.org>"])
def test_a_sender_that_could_not_be_used_stops_the_start(monkeypatch, given):
    monkeypatch.setenv("EMAIL_URL", "smtp://localhost")
    monkeypatch.setenv("QUIZBANK_FROM_EMAIL", given)
    with pytest.raises(SettingError, match="QUIZBANK_FROM_EMAIL"):
        environment.email()


def test_the_pool_has_a_connection_for_every_thread(data, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://localhost/quiz")
    threads = sum(lanes.THREADS.values()) + len(["periodic", "idle", "outbox"])
    threads -= lanes.THREADS[Cost.OUTSIDE]  # they give theirs back before they wait
    assert environment.database(data)["OPTIONS"]["pool"]["max_size"] >= threads


@pytest.mark.own_site
def test_a_command_ends_with_one_line_for_a_bad_setting_or_an_absent_database(quizbank):
    [line] = quizbank("serve", status=1, QUIZBANK_URL="example.org").splitlines()
    assert line.startswith("QUIZBANK_URL must be")
    nowhere = f"postgresql://me:hunter2@127.0.0.1:{free_port()}/quiz"
    [line] = quizbank("serve", f"--port={free_port()}", status=1, DATABASE_URL=nowhere).splitlines()
    assert line.startswith("The database cannot be used")
    assert "Connection refused" in line
    assert "hunter2" not in line


@pytest.mark.own_site
def test_the_deployment_check_is_clean_and_hsts_binds_only_this_host(quizbank):
    script = """
from django.core.management import call_command
from django.test import Client
call_command("check", deploy=True, fail_level="DEBUG")
print(Client().get("/healthz", secure=True)["Strict-Transport-Security"])
"""
    said = quizbank("shell", "--no-imports", "-c", script, QUIZBANK_URL="https://quiz.example.org")
    assert said == "System check identified no issues (2 silenced).\nmax-age=31536000\n"


@pytest.mark.own_site
def test_a_command_in_the_wrong_data_folder_says_where_it_looked(quizbank, data):
    said = quizbank("set_role", "ada@example.org", "instructor", status=1)
    assert said.startswith(f"The database {data}/quizbank.sqlite3 is empty.")
