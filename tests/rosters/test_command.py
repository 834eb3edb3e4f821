import json

import pytest
from django.core.management import CommandError, call_command

from quizbank.courses.models import RosterLine
from tests.rosters.samples import CLASS, as_text


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text(as_text())
    return path


def test_a_dry_run_lists_each_address_without_a_database(file, capsys):
    call_command("import_roster", file, "--dry-run", "--json")
    assert json.loads(capsys.readouterr().out) == [
        {"email": e, "name": n, "roll_number": "", "section": ""} for e, n in CLASS
    ]


def test_an_import_prints_links_and_a_second_changes_nothing(file, course, capsys):
    printed = []
    for _ in range(2):
        call_command("import_roster", file, "--course", course.pk, "--json")
        printed.append(json.loads(capsys.readouterr().out))
    assert printed[0] == printed[1]
    assert [each["link"] for each in printed[0]] == [
        f"http://127.0.0.1:8000/invitation/{each.token}/"
        for each in RosterLine.objects.order_by("pk")
    ]


def test_a_faulty_row_stops_the_import_unless_it_is_to_be_left_out(file, course, capsys):
    file.write_text(as_text() + "Bo Lee,bo.example.org\n")
    with pytest.raises(CommandError, match="nothing was changed"):
        call_command("import_roster", file, "--course", course.pk)
    assert "Row 5 (Bo Lee, bo.example.org)" in capsys.readouterr().err
    assert not RosterLine.objects.exists()
    call_command("import_roster", file, "--course", course.pk, "--skip-faulty")
    assert RosterLine.objects.count() == 3


def test_mistaken_arguments_are_explained(file, db):
    with pytest.raises(CommandError, match="Give --course"):
        call_command("import_roster", file)
    with pytest.raises(CommandError, match="no course 99"):
        call_command("import_roster", file, "--course", 99)
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_roster", file.with_name("other.csv"), "--dry-run")
