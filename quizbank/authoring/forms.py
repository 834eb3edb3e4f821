from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.db.models import Q
from django.utils.text import slugify

from quizbank.accounts.models import User
from quizbank.authoring.publishing import Audience
from quizbank.bank.models import DIFFICULTIES, Template, TemplateQuerySet, Topic, topic_choices
from quizbank.engine.expressions import ExpressionError, Run
from quizbank.engine.kinds import KINDS
from quizbank.engine.pictures.references import references
from quizbank.engine.text import Text
from quizbank.site.forms import LongTextField, offer
from quizbank.site.templatetags.page import with_code

_ANY = [("", "Any")]
_MOST_WORDS = 10


class BankFilter(forms.Form):
    q = forms.CharField(label="Search", required=False, max_length=200, widget=forms.SearchInput)
    topic = forms.ChoiceField(required=False)
    tag = forms.ChoiceField(required=False)
    kind = forms.ChoiceField(
        required=False, choices=_ANY + [(name, kind.label) for name, kind in KINDS.items()]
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
        topics = topic_choices(Topic.objects.defer("note"))
        offer(self, topic=_ANY + topics, tag=_ANY + [(tag, tag) for tag in sorted(tags)])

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


class TopicEditForm(forms.ModelForm):
    note = LongTextField(
        label="Revision note",
        required=False,
        rows=14,
        help_text=(
            "Students read it from the topic and from its questions. Write ## before a heading and "
            "$…$ around maths. What stands under “## Formulas” joins their formula sheet."
        ),
    )
    note_html = ""

    class Meta:
        model = Topic
        fields = ["title", "note"]

    def clean_title(self) -> str:
        title = self.cleaned_data["title"]
        if Topic.objects.filter(title__iexact=title).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("Another topic has that title.")
        return title

    def clean_note(self) -> str:
        """A form that only renames leaves the note alone."""
        if "note" not in self.data:
            return self.instance.note
        note = self.cleaned_data["note"]
        if references(note):
            raise forms.ValidationError("A note cannot show a picture. Put it in a question.")
        try:
            text = Text(note, ())
            if text.slips:
                raise text.slips[0]
            self.note_html = text.html({}, Run())
        except ExpressionError as error:
            message = f"Line {error.line + 1}: {error.message}"
            raise forms.ValidationError(with_code(message)) from None
        return note


class TopicForm(forms.Form):
    title = forms.CharField(max_length=120)
    slug = forms.CharField(
        label="Name in files",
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
        self.add_error(
            None, f"“{topic.title}” is already a topic. Its name in files is {topic.slug}."
        )
        return None
