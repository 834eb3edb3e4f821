import json
import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.engine.writing import EXAMPLES, one_part, source

GAIN, BAYES, RELU = map(str, EXAMPLES)


def run(*arguments):
    """The exit status, standard output and standard error. Any use of the database would fail."""
    out, err = StringIO(), StringIO()
    try:
        call_command(*arguments, stdout=out, stderr=err)
    except SystemExit as stop:
        return stop.code, out.getvalue(), err.getvalue()
    return 0, out.getvalue(), err.getvalue()


@pytest.fixture
def bank(tmp_path, settings):
    settings.FIXTURES_DIR = tmp_path
    (tmp_path / "topics.yaml").write_text("- {slug: entropy, title: Entropy}\n")
    folder = tmp_path / "questions" / "entropy"
    folder.mkdir(parents=True)
    shutil.copy(GAIN, folder)
    return folder


@pytest.fixture
def broken(tmp_path):
    path = tmp_path / "broken.yaml"
    path.write_text(source(one_part("answer: 1 / (a - a)\ndecimals: 2", "a: 1")))
    return str(path)


def test_preview_prints_a_variant_as_json():
    status, out, _ = run("preview", BAYES, "--seed", "3", "--json")
    data = json.loads(out)
    count, in_general, growth = data["parts"]
    classes, values = (int(word) for word in data["question"].split() if word.isdigit())
    (features,) = (int(word) for word in count["ask"].split() if word.isdigit())
    assert status == 0
    assert list(data) == ["question", "parts", "solution"]
    assert count["answer"] == classes - 1 + classes * features * (values - 1)
    assert list(in_general) == ["name", "kind", "ask", "answer", "steps"]
    assert growth["options"]["ABC".index(growth["answer"])] == "Exponentially"


def test_preview_finds_a_built_in_template_by_id(bank):
    _, out, _ = run("preview", "information-gain-of-a-split")
    assert "to three decimal places" in out
    assert "**Answer:**" in out
    assert "## Solution" in out
    with pytest.raises(CommandError, match="Did you mean `information-gain-of-a-split`"):
        run("preview", "information-gain-of-split")


def test_a_blind_preview_leaves_out_answers_and_solution():
    _, out, _ = run("preview", RELU, "--blind")
    assert "- (D) " in out
    assert "Answer" not in out
    assert "pre-activations" not in out
    assert 'answer":' not in run("preview", RELU, "--blind", "--json")[1]


def test_preview_reports_a_failing_draw(broken):
    status, out, err = run("preview", broken, "--json")
    assert status == 1
    assert err.startswith(f"{broken}:4: ")
    assert json.loads(out) == {"faults": [err.strip()]}


def test_the_built_in_bank_is_checked_by_default(bank):
    status, out, err = run("check_templates", "--draws", "50", "--json")
    assert status == 0
    assert "1 of 1 templates passed" in err
    assert json.loads(out) == [
        {
            "id": "information-gain-of-a-split",
            "topic": "entropy",
            "tags": ["entropy", "information-gain"],
            "difficulty": 2,
            "steps": 0,
            "kinds": ["number", "number"],
            "distinct_variants": 50,
            "mistakes": 2,
            "faults": [],
        }
    ]


def test_faults_print_with_file_and_line_and_fail_the_command(broken):
    status, out, _ = run("check_templates", broken, "missing.yaml", "--draws", "20")
    first, second = out.splitlines()
    assert status == 1
    assert first.startswith(f"{broken}:4: ")
    assert first.endswith("(seed 0)")
    assert second.startswith("missing.yaml:1: The file cannot be read")


def test_json_is_still_printed_when_there_are_faults(broken):
    status, out, _ = run("check_templates", broken, RELU, "--draws", "20", "--json")
    assert status == 1
    assert [len(entry["faults"]) for entry in json.loads(out)] == [1, 0]


def test_a_built_in_template_must_be_filed_under_its_topic_and_a_unique_id(bank):
    shutil.copy(GAIN, bank / "second-copy.yaml")
    shutil.copy(RELU, bank)
    _, out, _ = run("check_templates", "--draws", "20")
    assert "no topic `relu-networks`" in out
    assert "second-copy.yaml:1: By its topic and id" in out
    assert "has the id `information-gain-of-a-split` too" in out


def test_a_big_batch_keeps_its_order_across_processes(broken, tmp_path):
    unloadable = tmp_path / "unloadable.yaml"
    unloadable.write_text("colour: red")
    _, out, _ = run("check_templates", broken, str(unloadable), "--draws", "4000", "--json")
    assert [entry["id"] for entry in json.loads(out)] == ["sample", None]
