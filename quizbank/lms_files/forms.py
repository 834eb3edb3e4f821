from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.models import ModelChoiceIterator

from quizbank.bank.models import Topic, topic_choices
from quizbank.lms_files.incoming.files import MAX_MB, MOST_QUESTIONS
from quizbank.lms_files.outgoing.targets import TARGETS
from quizbank.lms_files.printing import MOST_PAPERS

USUAL_VARIANTS = 20


class ExportForm(forms.Form):
    target = forms.ChoiceField(choices=[(key, target.name) for key, target in TARGETS.items()])

    def __init__(self, *args: Any, most: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["variants"] = forms.IntegerField(
            label="Draws of each question",
            help_text=f"Each student gets one of them. At most {most}.",
            min_value=1,
            max_value=most,
            initial=min(USUAL_VARIANTS, most),
        )


class TopicsBySection(ModelChoiceIterator):
    def __iter__(self) -> Iterator[Any]:
        yield "", self.field.empty_label
        yield from topic_choices(self.queryset.all(), "pk")


class TopicField(forms.ModelChoiceField):
    iterator = TopicsBySection


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Moodle XML file",
        help_text=f"At most {MAX_MB} MB and {MOST_QUESTIONS:,} questions.",
        widget=forms.FileInput(attrs={"accept": ".xml"}),
    )
    topic = TopicField(
        Topic.objects.defer("note"),
        empty_label="Choose a topic",
        help_text="Every draft starts in this topic. You can change it in each.",
    )


class PapersForm(forms.Form):
    count = forms.IntegerField(
        label="Different papers",
        help_text=f"One a student, or a few to alternate along a row. At most {MOST_PAPERS}.",
        min_value=1,
        max_value=MOST_PAPERS,
        initial=4,
    )
