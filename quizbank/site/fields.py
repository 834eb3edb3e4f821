from fractions import Fraction
from typing import Any

from django.db import models


class FractionField(models.Field):
    """An exact number, such as a third of a mark, stored as text. SQL cannot sum or sort it."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: Any) -> Fraction | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> Fraction | None:
        return None if value is None else Fraction(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(Fraction(value))
