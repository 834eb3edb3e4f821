from typing import Any

from django import forms

from quizbank.bank.catalogue import Catalogue
from quizbank.bank.models import topic_choices
from quizbank.quizzes.models import MOST_QUESTIONS


class OwnQuizForm(forms.Form):
    topics = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one topic."},
    )
    length = forms.IntegerField(
        label="Questions", min_value=1, max_value=MOST_QUESTIONS, initial=10
    )
    minutes = forms.IntegerField(min_value=1, max_value=300, initial=30)
    gate_mode = forms.BooleanField(
        label="GATE mode",
        help_text="One answer a question, negative marking, a keypad and a calculator.",
        required=False,
    )

    def __init__(self, catalogue: Catalogue, data: Any = None) -> None:
        super().__init__(data)
        field = self.fields["topics"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = topic_choices(catalogue.topics.values())
