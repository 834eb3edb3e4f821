from fractions import Fraction
from functools import lru_cache
from json import JSONDecoder, JSONEncoder
from typing import Any

from django.db import models
from pydantic_core import from_json, to_json

exact = lru_cache(maxsize=4096)(Fraction)  # marks take few values, and parsing one is slow


class FractionField(models.Field):
    """An exact number, such as a third of a mark, stored as text. SQL cannot sum or sort it."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: Any) -> Fraction | None:
        return None if value is None else exact(value)

    def to_python(self, value: Any) -> Fraction | None:
        return None if value is None else Fraction(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(value if type(value) is Fraction else Fraction(value))


class _QuickEncoder(JSONEncoder):
    def encode(self, o: Any) -> str:
        return to_json(o).decode()


class _QuickDecoder(JSONDecoder):
    def __init__(self) -> None:
        """The standard one builds a parser here."""

    def decode(self, s: str, *_: Any) -> Any:
        return from_json(s)


class QuickJSONField(models.JSONField):
    """For what each request reads or writes whole. pydantic's parser is several times as fast."""

    def __init__(self, **options: Any) -> None:
        super().__init__(encoder=_QuickEncoder, decoder=_QuickDecoder, **options)

    def deconstruct(self) -> Any:
        name, path, args, options = super().deconstruct()
        del options["encoder"], options["decoder"]
        return name, path, args, options
