from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting

from quizbank.site.refusal import Refused


class Renderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` look the same on every page."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [
        MinValueValidator(date(2000, 1, 1), "Give a day from the year 2000 on."),
        MaxValueValidator(date(2099, 12, 31), "Give a day before the year 2100."),
    ]


class LongTextField(forms.CharField):
    def __init__(self, *, rows: int = 4, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> Any:
        """A browser counts a line's end as one character, but sends two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


def offer(form: forms.BaseForm, **choices: Any) -> None:
    """Give the named fields choices that are known only once the form is made."""
    for name, offered in choices.items():
        cast(forms.ChoiceField, form.fields[name]).choices = offered


@contextmanager
def refusal_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block, and becomes an error of the form."""
    try:
        yield
    except Refused as refusal:
        form.add_error(field, str(refusal))
