"""Finding templates for a quiz. The same filters, less the search, describe a pool."""

from django import forms
from django.db.models import Q
from django.http import QueryDict

from quizbank.bank.models import DIFFICULTIES, Topic, topic_choices
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.models import Item, Quiz
from quizbank.quizzes.teaching.lines import pool_name, servable
from quizbank.site.forms import offer


class Finder(forms.Form):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=100,
        widget=forms.SearchInput({"placeholder": "Title, topic or tag"}),
    )
    topic = forms.TypedChoiceField(required=False, coerce=int, empty_value=None)
    difficulty = forms.TypedChoiceField(
        choices=[("", "Any"), *DIFFICULTIES.items()],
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
        offer(
            self,
            topic=[("", "Any"), *topic_choices(self.topics.values(), "pk")],
            tag=[("", "Any"), *((tag, tag) for tag in tags)],
        )
        matching = self._matching() if self.is_valid() else {}
        self.found = [matching[version] for version in servable(quiz, list(matching))]
        self.left_out = len(matching) - len(self.found)  # GATE mode cannot serve them

    def _matching(self) -> dict[int, int]:
        """The ids of templates by those of their current versions, in syllabus order."""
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
        return {
            version: pk
            for pk, version, tags in rows.values_list("pk", "current", "tags")
            if not chosen["tag"] or chosen["tag"] in tags
        }

    @property
    def pool(self) -> Item | None:
        """The unsaved pool of all that was found, if a pool can say the same."""
        if not self.found or self.cleaned_data["q"] or self.cleaned_data["written"]:
            return None
        chosen = self.cleaned_data
        topic = self.topics.get(chosen["topic"])
        return Item(topic=topic, difficulty=chosen["difficulty"], tag=chosen["tag"])

    @property
    def pool_name(self) -> str:
        pool = self.pool
        return pool_name(pool.topic, pool.difficulty, pool.tag) if pool else ""
