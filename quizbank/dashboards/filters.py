"""The filters that a course's dashboard pages share."""

from collections.abc import Sequence
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from quizbank.dashboards.facts import PRACTICE
from quizbank.quizzes.models import Quiz
from quizbank.site.forms import DayField


class Filters(forms.Form):
    """A filter that is not valid shows its error, and the page then shows no figures."""

    quiz = forms.TypedChoiceField(
        label="Practice or quiz", coerce=int, empty_value=None, required=False
    )
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)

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
