"""A base for the models whose rows are read on every request, or by the thousand."""

from collections.abc import Collection
from typing import Any, Self

from django.db import models
from django.db.models.base import ModelState


class QuickToLoad(models.Model):
    """A row that is read skips `__init__`, whose defaults and signals it never needs."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **_: Any
    ) -> Self:
        row, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        vars(row).update(zip(field_names, values, strict=True), _state=state)
        return row
