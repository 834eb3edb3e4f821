import io
import itertools
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from quizbank import engine
from quizbank.authoring.files import SourceFile
from quizbank.authoring.importing import IN_THE_BROWSER, import_files
from quizbank.authoring.publishing import Audience
from quizbank.bank.models import Template, Version
from quizbank.bank.versions import publish, published
from quizbank.engine.preview import as_data
from quizbank.site.refusal import Refused
from tests.authoring.steps import sources, words
from tests.support.bank import CHAIN, PICK, PRODUCT

ACCENTED = PRODUCT.replace("Take", "Zoë’s café lists")
RESAVINGS = {
    "bom": ACCENTED.encode("utf-8-sig"),
    "crlf": ACCENTED.replace("\n", "\r\n").encode(),
    "cr": ACCENTED.replace("\n", "\r").encode(),
    "notepad-unicode": ACCENTED.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + ACCENTED).encode("utf-16-be"),
    "windows-1252": ACCENTED.encode("cp1252"),
    "no-final-newline": ACCENTED.rstrip().encode(),
    "blank-lines-around": f"\n\n{ACCENTED}\n\n".encode(),
}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def upload(client, files, **form):
    sent = [
        SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
        for name, data in files.items()
    ]
    return words(client.post("/bank/upload/files", {"files": sent, **form}))


def numbered(count):
    return {f"{n}.yaml": PRODUCT.replace("id: product", f"id: p{n}") for n in range(count)}


def test_uploading_twice_changes_nothing_and_checks_nothing(author, monkeypatch):
    files = {"a.yaml": PRODUCT, "more.zip": zipped({"b.yml": CHAIN, "x/y/C.YAML": PICK})}
    assert "3 published, 0 unchanged" in upload(author, files, quiz_only="on")
    monkeypatch.delattr(engine, "check_template")
    assert "0 published, 3 unchanged" in upload(author, files)
    assert Version.objects.count() == Template.objects.filter(quiz_only=True).count() == 3


@pytest.mark.parametrize("resaving", RESAVINGS)
def test_a_resaved_file_is_the_same_template(author, resaving):
    assert "1 published" in upload(author, {"a.yaml": RESAVINGS[resaving]})
    assert Version.objects.get().source.strip() == ACCENTED.strip()
    assert "1 unchanged" in upload(author, {"a.yaml": ACCENTED})


def test_a_batch_with_faults_imports_nothing_and_lists_them_all(author):
    page = upload(
        author,
        {
            "sound.yaml": PICK,
            "twin.yaml": PICK + "# again\n",
            "two.yaml": CHAIN.replace("entropy", "entorpy").replace("a + b", "min(a, 1100)"),
            "name.yaml": PRODUCT.replace("a * b", "a * c"),
            "picture.yaml": bytes(range(256)) * 4,
            "long.yaml": "#" * 500_000,
        },
    )
    assert not Template.objects.exists()
    for expected in (
        "twin.yaml Line 1 sound.yaml has the id pick too",
        "Did you mean entropy?",
        "can be guessed",
        "name.yaml Line 12",
        "picture.yaml Line 1",
        "100,000",
    ):
        assert expected in page


def test_a_changed_file_makes_a_version_only_when_asked(author, template):
    changed = {"a.yaml": ACCENTED}
    assert "You already have a question with the id product" in upload(author, changed)
    assert "sound.yaml has the id product too" in upload(
        author, changed | {"sound.yaml": PRODUCT}, update="on"
    )
    assert sources(template) == [PRODUCT]
    upload(author, changed, update="on")
    assert sources(template) == [PRODUCT, ACCENTED]


def test_clutter_in_a_zip_is_passed_over_and_other_files_are_named(author):
    members = {
        "bank/": "",
        "bank/a.yaml": PRODUCT,
        "bank/notes.docx": "x",
        "__MACOSX/bank/._a.yaml": b"\0\5\26\7",
        "bank\\.github\\ci.yml": "on: push",
        "bank/.DS_Store": b"\0",
    }
    page = upload(author, {"bank.zip": zipped(members)})
    assert "1 published" in page
    assert "Left out, as neither YAML nor a picture in a question: bank/notes.docx." in page


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: b"x" * 5_000_001, "at most 5 MB"),
        (lambda: zipped({"a.yaml": b"#" * 20_000_001}), "1,000 files and 20 MB"),
        (lambda: zipped({f"{n}.txt": "" for n in range(1001)}), "1,000 files and 20 MB"),
        (lambda: zipped(numbered(21)), "21 files are new or changed, and one upload can check 20"),
        (lambda: zipped({"a.yaml": PRODUCT})[:-30], "cannot be opened"),
        (lambda: zipped({"a.yaml": PRODUCT}, zipfile.ZIP_BZIP2), "cannot be opened"),
        (lambda: zipped({"a.yaml": PRODUCT}, 0).replace(b"Take", b"Make"), "cannot be opened"),
        (lambda: zipped({"a.pdf": "x"}), "no .yaml files"),
    ],
)
def test_an_unfit_zip_is_refused_with_the_reason(author, make, expected):
    assert expected in upload(author, {"bank.zip": make()})
    assert not Template.objects.exists()


def run_import(owner, count, **options):
    files = [SourceFile(name, text.encode()) for name, text in numbered(count).items()]
    return import_files(files, owner, audience=Audience(), may_update=True, **options)


def test_a_batch_that_runs_out_of_time_says_where(topics, instructor):
    with pytest.raises(Refused, match=r"ran out at file 3 of 4, 2\.yaml"):
        run_import(instructor, 4, allowance=IN_THE_BROWSER, clock=itertools.count(0, 10).__next__)
    assert not Template.objects.exists()


def test_a_version_published_during_the_check_stops_the_whole_batch(topics, instructor):
    theirs = CHAIN.replace("id: chain", "id: p1")
    with pytest.raises(Refused, match="`p1` during the check"):
        run_import(instructor, 2, progress=lambda _: publish(theirs, owner=instructor))
    assert sources(Template.objects.get()) == [theirs]


def test_what_is_downloaded_uploads_unchanged(author, template, small_bank):
    single = author.get(f"/bank/templates/{template.pk}/versions/1/download")
    assert single["Content-Disposition"] == 'attachment; filename="product.yaml"'
    assert single.content == PRODUCT.encode()
    own = author.get("/bank/templates.zip?show=mine").content
    assert "0 published, 1 unchanged" in upload(author, {"templates.zip": own})

    everything = zipfile.ZipFile(io.BytesIO(author.get("/bank/templates.zip").content))
    assert len(set(everything.namelist())) == 4  # two of them share an id and a topic


def test_the_command_imports_a_folder_all_or_nothing(topics, instructor, tmp_path, capsys):
    def run():
        call_command("import_templates", tmp_path, "--owner", instructor.email, "--shared")
        return capsys.readouterr().out

    (tmp_path / ".github").mkdir()
    (tmp_path / ".github/ci.yml").write_text("on: push")
    (tmp_path / "a.yaml").write_text(PRODUCT)
    assert run() == "product: version 1.\n1 published, 0 unchanged.\n"
    assert run() == "0 published, 1 unchanged.\n"

    (tmp_path / "a.yaml").write_text(PRODUCT + "# new\n")
    (tmp_path / "b.yaml").write_text(CHAIN.replace("entropy", "nowhere"))
    with pytest.raises(SystemExit, match="1"):
        run()
    assert capsys.readouterr().out.startswith(f"{tmp_path / 'b.yaml'}:3: There is no topic")
    assert sources(Template.objects.get(owner=instructor, shared=True)) == [PRODUCT]


def test_the_command_needs_an_instructor_and_a_folder(instructor, student, tmp_path):
    for folder, owner, expected in [
        (tmp_path, student, "not an instructor"),
        (tmp_path / "missing", instructor, "not a folder"),
        (tmp_path, instructor, "no .yaml files"),
    ]:
        with pytest.raises(CommandError, match=expected):
            call_command("import_templates", folder, "--owner", owner.email)


def test_files_saved_by_other_editors_ask_the_same_question(author):
    resavings = {
        "marker": f"---\n{PRODUCT}",
        "spaces": PRODUCT.replace("\n", "  \n"),
        "comment": PRODUCT.replace("decimals: 0", "decimals: 0  # exact"),
        "quoted": PRODUCT.replace("difficulty: 1", 'difficulty: "1"'),
        "mixed": PRODUCT.replace("\n", "\r\n", 5),
    }
    files = {f"{n}.yaml": text.replace("id: product", f"id: {n}") for n, text in resavings.items()}
    assert "5 published" in upload(author, files)
    expected = as_data(engine.draw(engine.load_template(PRODUCT), 3))
    for version in Version.objects.all():
        assert as_data(engine.draw(published(version.pk).template, 3)) == expected
