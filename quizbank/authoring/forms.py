from typing import Any, cast

from django import forms
from django.core.validators import RegexValidator
from django.db.models import Q
from django.utils.text import slugify

from quizbank.accounts.models import User
from quizbank.authoring.drafting import KINDS
from quizbank.authoring.publishing import Audience
from quizbank.bank.models import Template, TemplateQuerySet, Topic

DIFFICULTIES = {1: "Easy", 2: "Medium", 3: "Hard"}
_ANY = [("", "Any")]
_MOST_WORDS = 10


class BankFilter(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=200, widget=forms.SearchInput)
    topic = forms.ChoiceField(required=False)
    tag = forms.ChoiceField(required=False)
    kind = forms.ChoiceField(
        required=False, choices=_ANY + [(kind, label) for kind, (label, _) in KINDS.items()]
    )
    difficulty = forms.ChoiceField(required=False, choices=[*_ANY, *DIFFICULTIES.items()])
    show = forms.ChoiceField(
        required=False,
        choices={
            "": "All in use",
            "mine": "Mine",
            "built-in": "Built-in",
            "others": "By others",
            "retired": "Retired",
        },
    )

    def __init__(self, data: Any, instructor: User) -> None:
        super().__init__(data)
        self.instructor = instructor
        self.visible = Template.objects.visible_to(instructor)
        tags = {tag for tags in self.visible.values_list("tags", flat=True) for tag in tags}
        self._offer("topic", list(Topic.objects.values_list("slug", "title")))
        self._offer("tag", [(tag, tag) for tag in sorted(tags)])

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = _ANY + choices

    def templates(self) -> TemplateQuerySet:
        if not self.is_valid():
            return self.visible.none()
        chosen = self.cleaned_data
        wanted = Q(retired=chosen["show"] == "retired") & {
            "mine": Q(owner=self.instructor),
            "built-in": Q(owner=None),
            "others": Q(owner__isnull=False) & ~Q(owner=self.instructor),
        }.get(chosen["show"], Q())
        for word in chosen["q"].split()[:_MOST_WORDS]:
            wanted &= Q(current__source__icontains=word) | Q(topic__title__icontains=word)
        if chosen["topic"]:
            wanted &= Q(topic__slug=chosen["topic"])
        if chosen["difficulty"]:
            wanted &= Q(difficulty=chosen["difficulty"])
        # SQLite cannot look inside a JSON list, but a slug in quotes matches only itself.
        if chosen["tag"]:
            wanted &= Q(tags__icontains=f'"{chosen["tag"]}"')
        if chosen["kind"]:
            wanted &= Q(kinds__icontains=f'"{chosen["kind"]}"')
        return self.visible.filter(wanted)


class AudienceForm(forms.Form):
    quiz_only = forms.BooleanField(
        label="Keep for quizzes only",
        required=False,
        help_text="Students never meet it in practice.",
    )
    shared = forms.BooleanField(
        label="Share with the whole site",
        required=False,
        help_text="Otherwise it stays within your courses.",
    )

    def audience(self) -> Audience:
        self.full_clean()
        return Audience(self.cleaned_data["shared"], self.cleaned_data["quiz_only"])


class TopicTitleForm(forms.Form):
    title = forms.CharField(max_length=120)

    def rename(self, topic: Topic) -> bool:
        """False, with the reason in `errors`, if the title will not do."""
        if not self.is_valid():
            return False
        title = self.cleaned_data["title"]
        if Topic.objects.filter(title__iexact=title).exclude(pk=topic.pk).exists():
            self.add_error("title", "Another topic has that title.")
            return False
        Topic.objects.filter(pk=topic.pk).update(title=title)
        return True


class TopicForm(TopicTitleForm):
    slug = forms.CharField(
        label="Name in templates",
        required=False,
        max_length=60,
        validators=[
            RegexValidator(r"^[a-z0-9]+(-[a-z0-9]+)*\Z", "Use small letters, digits and hyphens.")
        ],
        help_text="What follows “topic:”. Leave it empty to have it made from the title.",
    )

    def add(self, owner: User) -> Topic | None:
        """The new topic, or None with the reason in `errors`."""
        if not self.is_valid():
            return None
        title = self.cleaned_data["title"]
        slug = self.cleaned_data["slug"] or slugify(title.replace("_", " "))[:60].strip("-")
        if not slug:
            self.add_error("slug", "Give a name in small letters, digits and hyphens.")
            return None
        topic = Topic.objects.filter(title__iexact=title).first()
        if topic is None:
            topic, added = Topic.objects.get_or_create({"title": title, "owner": owner}, slug=slug)
            if added:
                return topic
        self.add_error(None, f"“{topic.title}” is already a topic. Write “topic: {topic.slug}”.")
        return None
