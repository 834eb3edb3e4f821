"""The filters that a course's dashboard pages share."""

from collections.abc import Sequence
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from quizbank.dashboards.facts import PRACTICE
from quizbank.quizzes.models import Quiz


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2099, 12, 31))],
    )


class Filters(forms.Form):
    """A filter that is not valid shows its error and is left out."""

    quiz = forms.TypedChoiceField(
        label="Practice or quiz", coerce=int, empty_value=None, required=False
    )
    since = _day_field("From")
    until = _day_field("To")

    def __init__(self, query: QueryDict, quizzes: Sequence[Quiz]) -> None:
        super().__init__(query, label_suffix="")
        self.fields["quiz"].choices = [  # type: ignore[attr-defined]
            ("", "Everything"),
            (PRACTICE, "Practice only"),
            *((quiz.pk, quiz.title) for quiz in quizzes),
        ]
        self.full_clean()

    def clean_until(self) -> date | None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data["until"]
        if since and until and until < since:
            raise forms.ValidationError("This is before the first day.")
        return until

    @property
    def chosen(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}

    @property
    def query(self) -> str:
        return urlencode(self.chosen)
