"""The filters that a course's dashboard pages share."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from quizbank.dashboards.facts import PRACTICE
from quizbank.site.forms import DayField, offer


class Filters(forms.Form):
    """A filter that is not valid shows its error, and the page then shows no figures."""

    quiz = forms.TypedChoiceField(
        label="Practice or assignment", coerce=int, empty_value=None, required=False
    )
    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)

    def __init__(self, query: QueryDict, work: Mapping[int, str], sections: Sequence[str]) -> None:
        super().__init__(query, label_suffix="")
        offer(self, quiz=[("", "Everything"), (PRACTICE, "Practice only"), *work.items()])
        if sections:
            choices = [("", "All sections"), *((each, each) for each in sections)]
            self.fields["section"] = forms.TypedChoiceField(
                choices=choices, empty_value=None, required=False
            )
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
    def section(self) -> str:
        return self.chosen.get("section", "")

    @property
    def query(self) -> str:
        return urlencode(self.chosen)
