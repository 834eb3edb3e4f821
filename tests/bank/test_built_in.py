import pytest

from quizbank.bank.built_in import load_built_in_bank
from quizbank.bank.models import Template, Version
from quizbank.bank.versions import publish
from tests.support.bank import CHAIN, PRODUCT, Practising
from tests.support.cast import signed_in


@pytest.fixture
def release(tmp_path, settings, db):
    """Start a release that ships these templates."""
    (tmp_path / "topics.yaml").write_bytes((settings.FIXTURES_DIR / "topics.yaml").read_bytes())
    folder = tmp_path / "questions/any"
    folder.mkdir(parents=True)

    def start(**sources):
        for old in folder.iterdir():
            old.unlink()
        for slug, source in sources.items():
            (folder / f"{slug}.yaml").write_text(source)
        load_built_in_bank(tmp_path)

    return start


def test_starting_again_changes_nothing(release):
    release(product=PRODUCT, chain=CHAIN)
    release(product=PRODUCT, chain=CHAIN)
    assert Version.objects.count() == 2


def test_a_newer_release_adds_a_version_and_leaves_answers_and_copies(release, student, instructor):
    release(product=PRODUCT)
    built_in = Template.objects.get()
    copy = publish(PRODUCT, owner=instructor).template
    question = Practising(signed_in(student), built_in)
    question.answer(product=1)

    release(product=PRODUCT.replace("A product", "Multiplying"))

    built_in.refresh_from_db()
    assert (built_in.title, built_in.current.number) == ("Multiplying", 2)
    assert [version.source for version in copy.versions.all()] == [PRODUCT]
    assert "<h1>A product</h1>" in question.page()
    assert "Incorrect." in question.page()


def test_a_template_that_no_longer_ships_is_retired_until_it_returns(release):
    release(product=PRODUCT, chain=CHAIN)
    release(product=PRODUCT)
    assert dict(Template.objects.values_list("slug", "retired")) == {
        "product": False,
        "chain": True,
    }
    release(product=PRODUCT, chain=CHAIN)
    assert not Template.objects.filter(retired=True).exists()
