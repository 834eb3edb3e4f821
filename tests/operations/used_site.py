"""A site with rows in every table."""

from datetime import UTC, date, datetime
from decimal import Decimal
from fractions import Fraction
from random import Random
from uuid import UUID

from django.db import models
from django.utils import timezone

from quizbank.demo.term import simulate_term
from quizbank.site.fields import FractionField
from tests.operations.contents import every_model
from tests.support.cast import signed_in

AWKWARD_TEXT = "\\N\t'é\n\"😀"
AWKWARD = {
    FractionField: Fraction(-1, 3),
    models.DateTimeField: datetime(2026, 3, 29, 1, 30, 0, 999_999, tzinfo=UTC),
    models.DateField: date(2026, 2, 28),
    models.DecimalField: Decimal("33.33"),
    models.JSONField: {"z": [0.1 + 0.2, 1e-300, 2**70, 1.0, None], "a": AWKWARD_TEXT},
    models.BinaryField: bytes(range(256)),
    models.FloatField: 0.1 + 0.2,
    models.UUIDField: UUID(int=2**127 + 1),
    models.GenericIPAddressField: "2001:db8::1",
    models.BooleanField: True,
    models.IntegerField: 1,
    models.Field: AWKWARD_TEXT,
}


def use_fully(instructor):
    """A simulated term, and a row of awkward values in each table that it leaves empty."""
    simulate_term(instructor, 6, 300, timezone.now(), Random(3), a_pool=1)
    signed_in(instructor)
    for model in every_model():
        _some_row(model)


def _some_row(model):
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    return model._base_manager.first() or model._base_manager.create(
        **{field.name: _value_for(field) for field in fields}
    )


def _value_for(field):
    if field.is_relation:
        return None if field.related_model is field.model else _some_row(field.related_model)
    return next(value for kind, value in AWKWARD.items() if isinstance(field, kind))
