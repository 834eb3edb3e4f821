from datetime import UTC, datetime

from django.forms import model_to_dict

from quizbank.answers.models import ServedVariant
from quizbank.site.sql import rows


def new_variant(student, small_bank):
    return ServedVariant(
        student=student,
        version_id=small_bank["product"].current_id,
        record={"samples": {"a": [1.5, "é'"]}},
        served_at=datetime(2027, 1, 2, 3, 4, 5, 678, tzinfo=UTC),
        finished=True,
    )


def test_a_row_reads_and_writes_as_it_does_through_the_orm(student, small_bank):
    inserted = rows.insert(new_variant(student, small_bank))
    saved = new_variant(student, small_bank)
    saved.save()
    assert model_to_dict(ServedVariant.objects.get(pk=inserted.pk)) == model_to_dict(inserted)
    fetched = rows.fetch(ServedVariant, saved.pk)
    assert model_to_dict(fetched) == model_to_dict(saved)
    assert fetched.finished is True


def test_a_missing_or_impossible_key_finds_nothing(db):
    assert rows.fetch(ServedVariant, 1) is None
    assert rows.fetch(ServedVariant, 10**30) is None


def test_a_stale_copy_cannot_claim_a_row(student, small_bank):
    served, other = (rows.insert(new_variant(student, small_bank)) for _ in range(2))
    stale = rows.fetch(ServedVariant, served.pk)
    assert rows.claim(served, hints_taken=1)
    assert not rows.claim(stale, hints_taken=2)
    stored = dict(ServedVariant.objects.values_list("pk", "hints_taken"))
    assert stored == {served.pk: 1, other.pk: 0}
    assert (served.revision, stale.revision, stale.hints_taken) == (1, 0, 0)


def test_many_new_rows_each_get_their_own_id(student, small_bank):
    variants = [new_variant(student, small_bank) for _ in range(rows.ROWS_A_STATEMENT + 5)]
    for number, variant in enumerate(variants):
        variant.hints_taken = number
    rows.insert_all(ServedVariant, variants)
    stored = dict(ServedVariant.objects.values_list("pk", "hints_taken"))
    assert stored == {variant.pk: number for number, variant in enumerate(variants)}
