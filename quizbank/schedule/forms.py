from collections.abc import Sequence
from datetime import date

from django import forms
from django.http import QueryDict

from quizbank.bank.models import Topic, topic_choices
from quizbank.schedule.models import ScheduledTopic
from quizbank.site.forms import DayField


class TopicsField(forms.MultipleChoiceField):
    """Tick boxes by section, which give the topics in the order offered."""

    widget = forms.CheckboxSelectMultiple({"class": "topic-ticks"})
    default_error_messages = {
        "required": "Tick at least one topic.",
        "invalid_choice": "One of those topics is no longer on offer. Tick them again.",
    }

    def offer(self, topics: Sequence[Topic]) -> None:
        self.topics = topics
        self.choices = topic_choices(topics)

    def clean(self, value: object) -> list[Topic]:
        slugs = super().clean(value)
        return [topic for topic in self.topics if topic.slug in slugs]


class AddTopicsForm(forms.Form):
    topics = TopicsField()
    first = DayField(label="The first is taught from")
    a_week = forms.IntegerField(label="Topics a week", min_value=1, max_value=50, initial=2)

    def __init__(self, data: QueryDict | None, topics: Sequence[Topic], first: date) -> None:
        super().__init__(data, initial={"first": first})
        self.fields["topics"].offer(topics)  # type: ignore[attr-defined]


class DaysForm(forms.Form):
    """A day for each scheduled topic, named by the topic's slug."""

    def __init__(self, data: QueryDict | None, lines: Sequence[ScheduledTopic]) -> None:
        super().__init__(data)
        # A topic that a colleague has added since the page was drawn keeps its day.
        self.lines = [line for line in lines if data is None or line.topic.slug in data]
        for line in self.lines:
            field = DayField(label=line.topic.title, initial=line.taught_from)
            self.fields[line.topic.slug] = field

    def rows(self) -> list[tuple[ScheduledTopic, forms.BoundField]]:
        return [(line, self[line.topic.slug]) for line in self.lines]

    def days(self) -> dict[int, date]:
        return {line.topic_id: self.cleaned_data[line.topic.slug] for line in self.lines}
