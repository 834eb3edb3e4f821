"""Finding templates for a quiz. The same filters, less the search, describe a pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.db.models import Q
from django.http import QueryDict

from quizbank.bank.models import Template, Topic, topic_choices
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.models import Item, Quiz
from quizbank.quizzes.teaching.lines import DIFFICULTIES, pool_name, servable


@dataclass(frozen=True, slots=True)
class Found:
    template_ids: list[int]  # in syllabus order
    left_out: int  # they match, but GATE mode cannot serve them


class Finder(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=100,
        widget=forms.SearchInput({"placeholder": "Title, topic or tag"}),
    )
    topic = forms.TypedChoiceField(required=False, coerce=int, empty_value=None)
    difficulty = forms.TypedChoiceField(
        choices=[("", "Any"), *((level, word.title()) for level, word in DIFFICULTIES.items())],
        required=False,
        coerce=int,
        empty_value=None,
    )
    tag = forms.ChoiceField(required=False)
    written = forms.BooleanField(label="Leave out built-in questions", required=False)

    def __init__(self, quiz: Quiz, data: QueryDict) -> None:
        super().__init__(data)
        self.quiz = quiz
        self.offered = course_templates(quiz.course_id).in_use().exclude(current=None)
        topics = Topic.objects.filter(pk__in=self.offered.values("topic")).defer("note")
        self.topics = {topic.pk: topic for topic in topics}
        tags = sorted({tag for tags in self.offered.values_list("tags", flat=True) for tag in tags})
        self._offer("topic", topic_choices(self.topics.values(), "pk"))
        self._offer("tag", [(tag, tag) for tag in tags])

    def _offer(self, name: str, choices: Sequence[tuple[object, object]]) -> None:
        self.fields[name].choices = [("", "Any"), *choices]  # type: ignore[attr-defined]

    @cached_property
    def found(self) -> Found:
        if not self.is_valid():
            return Found([], 0)
        chosen = self.cleaned_data
        templates = self.offered.filter(
            **{name: chosen[name] for name in ("topic", "difficulty") if chosen[name]}
        )
        if chosen["written"]:
            templates = templates.exclude(owner=None)
        for word in chosen["q"].split():
            places = ("title", "slug", "topic__title", "tags")
            anywhere = [(f"{place}__icontains", word) for place in places]
            templates = templates.filter(Q(*anywhere, _connector=Q.OR))
        rows = templates.order_by("topic__position", "topic__title", "difficulty", "title", "pk")
        by_version = {
            version: pk
            for pk, version, tags in rows.values_list("pk", "current", "tags")
            if not chosen["tag"] or chosen["tag"] in tags
        }
        usable = servable(self.quiz, list(by_version))
        return Found([by_version[version] for version in usable], len(by_version) - len(usable))

    @property
    def pool(self) -> Item | None:
        """The unsaved pool of all that was found, if a pool can say the same."""
        if not self.found.template_ids or self.cleaned_data["q"] or self.cleaned_data["written"]:
            return None
        chosen = self.cleaned_data
        topic = self.topics.get(chosen["topic"])
        return Item(topic=topic, difficulty=chosen["difficulty"], tag=chosen["tag"])

    @property
    def pool_name(self) -> str:
        pool = self.pool
        return pool_name(pool.topic, pool.difficulty, pool.tag) if pool else ""


def templates_in_order(ids: list[int]) -> list[Template]:
    templates = Template.objects.select_related("topic", "owner").in_bulk(ids)
    return [templates[pk] for pk in ids]
