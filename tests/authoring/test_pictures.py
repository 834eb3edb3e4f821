import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from quizbank import engine
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.bank import pictures
from quizbank.bank.built_in import load_built_in_bank
from quizbank.bank.drafts import create_draft
from quizbank.bank.models import Picture, Template
from quizbank.bank.versions import publish
from tests.authoring.steps import save_and_publish, send, words
from tests.support.bank import PRODUCT
from tests.support.cast import signed_in
from tests.support.pictures import picture_file


def showing(name):
    return PRODUCT.replace("question: ", f"question: |\n  ![A teal dot]({name})\n  ")


@pytest.fixture
def name(author, draft):
    return send(author, draft, "pictures", picture=picture_file("My Dot.png")).json()["name"]


def fetched(user, name):
    return (signed_in(user) if user else Client()).get(f"/pictures/{name}")


def test_a_picture_opens_only_to_those_who_may_see_its_question(
    author, draft, name, course, instructor, student, colleague, outsider
):
    people = (instructor, student, colleague, outsider, None)

    def statuses():
        return [fetched(each, name).status_code for each in people]

    assert statuses() == [200, 404, 404, 404, 404]
    save_and_publish(author, draft, showing(name), quiz_only="on")
    assert statuses() == [200, 404, 404, 404, 404]
    version = Template.objects.get(owner=instructor).current
    record = engine.draw(engine.load_template(version.source), 0).record()
    ServedVariant.objects.create(
        student=student, version=version, record=record, served_at=timezone.now(), in_quiz=True
    )
    assert statuses() == [200, 200, 404, 404, 404]
    reply = fetched(student, name)
    assert (reply["Content-Type"], reply.content[:4]) == ("image/png", b"\x89PNG")
    assert "sandbox" in reply["Content-Security-Policy"]


def test_a_student_sees_the_picture_of_the_question_that_fixed_theirs(name, instructor, student):
    faulty = publish(PRODUCT, owner=instructor)
    fix = publish(showing(name).replace("id: product", "id: fixed"), owner=instructor)
    ServedVariant.objects.create(
        student=student, version=faulty, record={}, served_at=fix.published_at
    )
    assert fetched(student, name).status_code == 404
    Ruling.objects.create(
        kind="rekey", template=faulty.template, version=fix, made_at=timezone.now()
    )
    assert fetched(student, name).status_code == 200


def test_naming_someone_elses_picture_does_not_publish_it(name, colleague):
    theirs = create_draft(colleague, showing(name))
    reply = send(signed_in(colleague), theirs, "publish", revision=0)
    assert "There is no picture" in words(reply)


def test_an_unfit_upload_is_refused_with_the_cause(author, draft):
    reply = send(author, draft, "pictures", picture=SimpleUploadedFile("a.png", b"words"))
    assert "not a PNG" in reply.json()["refusal"]
    assert not Picture.objects.exists()


def upload(client, *files):
    return words(client.post("/bank/upload/files", {"files": files, "update": "on"}))


def test_pictures_travel_with_their_files(author, instructor, colleague):
    def source():
        return SimpleUploadedFile("product.yaml", showing("figures/Dot.png").encode())

    assert "There is no picture" in upload(author, source())
    assert "1 published" in upload(author, source(), picture_file("dot.png"))
    assert "1 unchanged" in upload(author, source(), picture_file("dot.png"))
    template = Template.objects.get(owner=instructor)
    (picture,) = template.current.pictures.all()

    alone = author.get(f"/bank/templates/{template.pk}/versions/1/download").content
    assert zipfile.ZipFile(io.BytesIO(alone)).read(picture.name) == bytes(picture.data)
    packed = author.get("/bank/templates.zip?show=mine").content
    assert "1 unchanged" in upload(author, SimpleUploadedFile("bank.zip", packed))
    assert "1 published" in upload(signed_in(colleague), SimpleUploadedFile("bank.zip", packed))
    (copied,) = Template.objects.get(owner=colleague).current.pictures.all()
    assert fetched(colleague, copied.name).status_code == 200


def test_a_built_in_picture_is_loaded_once_and_open_to_visitors(db, tmp_path):
    topic = "{slug: gini, title: Gini, core: true, section: machine-learning, weight: 1}"
    (tmp_path / "topics.yaml").write_text(f"- {topic}")
    (folder := tmp_path / "questions/gini").mkdir(parents=True)
    (folder / "product.yaml").write_text(showing("dot.png"))
    (folder / "dot.png").write_bytes(picture_file().read())
    load_built_in_bank(tmp_path)
    load_built_in_bank(tmp_path)
    version = Template.objects.get().current
    assert version.number == 1
    assert fetched(None, version.pictures.get().name).status_code == 200


def test_only_a_picture_that_nothing_shows_is_discarded(author, draft, name, instructor):
    save_and_publish(author, draft, showing(name))
    drafted, dropped, fresh = (
        pictures.store(instructor, "a.png", picture_file(colour=colour).read()).name
        for colour in ("red", "green", "blue")
    )
    create_draft(instructor, showing(drafted))
    Picture.objects.exclude(name=fresh).update(stored_at=timezone.now() - timedelta(days=8))
    pictures.discard_unused()
    assert set(pictures.named([name, drafted, dropped, fresh])) == {name, drafted, fresh}
