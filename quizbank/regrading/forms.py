from collections.abc import Iterable
from fractions import Fraction
from typing import Any, cast

from django import forms
from django.db.models import Q

from grading import Unreadable, read_number
from quizbank import engine
from quizbank.accounts.models import User
from quizbank.bank.models import Template, Version
from quizbank.bank.versions import published
from quizbank.courses.models import Course
from quizbank.engine.kinds.numeric import NumericTemplate
from quizbank.quizzes.course_bank import authors_of, latest_versions
from quizbank.quizzes.models import Question, Quiz
from quizbank.regrading.models import Repair
from quizbank.regrading.planning import Proposal
from quizbank.regrading.reach import Reach, is_written_for
from quizbank.regrading.remedies import (
    Award,
    Correction,
    Override,
    Remedy,
    Unawarding,
    Unkeeping,
    Widening,
)
from quizbank.regrading.reports import LONGEST_MESSAGE
from quizbank.site.templatetags.page import marks

MOST_COPIES = 50
WIDEST = 10**9
UNDOINGS = {remedy.kind: remedy for remedy in (Unawarding(), Unkeeping())}


class Message(forms.CharField):
    def __init__(
        self, label: str, *, longest: int = LONGEST_MESSAGE, rows: int = 4, **more: Any
    ) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(label=label, max_length=longest, widget=widget, **more)

    def to_python(self, value: Any) -> Any:
        """A browser counts a line's end as one character, but sends two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class ExactNumber(forms.CharField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(label=label, help_text=help_text, required=False, max_length=30)

    def clean(self, value: Any) -> Fraction | None:
        typed = super().clean(value)
        try:
            return read_number(typed).value if typed else None
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None


class ReportForm(forms.Form):
    message = Message(
        "What is wrong?", help_text="If you think that the marking is wrong, show your working."
    )


class ReplyForm(forms.Form):
    reply = Message("Your reply")
    early = forms.BooleanField(
        label="Show it before the quiz's solutions are released",
        help_text="Otherwise it waits for them, since a reply can give the answer away.",
        required=False,
    )
    to_all = forms.BooleanField(required=False)

    def __init__(self, *args: Any, others: int, may_wait: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reports = "report" if others == 1 else f"{others} reports"
        self.fields[
            "to_all"
        ].label = f"Also send it to the other {reports} waiting on this template"
        if not others:
            del self.fields["to_all"]
        if not may_wait:
            del self.fields["early"]


class ApprovalForm(forms.Form):
    reason = Message(
        "Reason",
        longest=500,
        rows=2,
        help_text="It is logged, and students read it once they may see the solution.",
    )
    token = forms.UUIDField(widget=forms.HiddenInput)
    fingerprint = forms.CharField(widget=forms.HiddenInput)


class RepairForm(forms.Form):
    """With no course it is for everybody's practice, and gives nothing away."""

    remedy = forms.ChoiceField(initial="version", widget=forms.RadioSelect)
    version = forms.TypedChoiceField(label="Corrected version", coerce=int, required=False)
    ranged_part = forms.ChoiceField(label="Part to widen", required=False)
    tolerance = ExactNumber("Accept within ±", "Such as 0.02. No range is ever narrowed.")
    awarded_part = forms.ChoiceField(label="Give the marks for", required=False)
    quiz = forms.TypedChoiceField(label="Quiz", coerce=int, empty_value=None, required=False)
    practice = forms.BooleanField(label="Also this course's students' practice", required=False)
    never_lower = forms.BooleanField(
        label="Never lower a score",
        help_text="A mark that would fall is kept, until you take that back.",
        required=False,
        initial=True,
    )

    def __init__(
        self, *args: Any, user: User, course: Course | None, template: Template, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.course, self.template = course, template
        self.is_own = course is not None and is_written_for(course, template)
        latest = cast(int, template.current_id)
        if course and template.owner != user:
            latest = latest_versions(course.pk, [template.pk])[template.pk]
        current = Version.objects.only("number").get(pk=latest)
        parts = published(current.pk).template.parts
        versions = [(current.pk, f"Version {current.number}, the current one")]
        if course and not self.is_own:
            versions = _copies(template, current, user, course) + versions
        ranged = [(part.name, part.name) for part in parts if isinstance(part, NumericTemplate)]
        self._offer("version", versions)
        self._offer("ranged_part", ranged)
        singly = [(part.name, f"Only “{part.name}”") for part in parts if len(parts) > 1]
        self._offer("awarded_part", [("", "The whole question"), *singly])
        if course:
            quizzes = course.quizzes.order_by("-created_at").values_list("pk", "title")
            self._offer("quiz", [("", "All of this course's quizzes"), *quizzes])
        self._offer("remedy", self._remedies(has_ranges=bool(ranged)))
        if not self.is_own:
            del self.fields["practice"]

    def _remedies(self, *, has_ranges: bool) -> list[tuple[str, str]]:
        alike = {self.template.pk}.union(*Reach(self.template, self.course).families())
        earlier = Repair.objects.filter(course=self.course, template__in=alike)
        done = list(earlier.values_list("kind", "never_lower"))
        offered = {
            ("version", "Regrade with a corrected version"): True,
            ("widen", "Widen a range"): self.course and has_ranges,
            ("award", "Give marks to all"): self.course,
            ("unaward", Unawarding.description): any(kind == "award" for kind, _ in done),
            ("unkeep", Unkeeping.description): any(kept for _, kept in done),
        }
        return [choice for choice, applies in offered.items() if applies]

    def _offer(self, name: str, choices: list[Any]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    def clean(self) -> None:
        data = self.cleaned_data
        needs = {"version": ["version"], "widen": ["ranged_part", "tolerance"]}
        for name in needs.get(data.get("remedy", ""), []):
            if data.get(name) in ("", None) and name not in self.errors:
                self.add_error(name, "This repair needs it.")
        if data.get("tolerance") is not None and not 0 < data["tolerance"] <= WIDEST:
            self.add_error("tolerance", f"Give a number above 0 and at most {WIDEST:,}.")
        if not self.errors and data["remedy"] == "version":
            self._refuse_a_question_of_its_own(self.proposal())

    def _refuse_a_question_of_its_own(self, proposal: Proposal) -> None:
        """The two would be one question in that quiz for good."""
        both = Quiz.objects.filter(items__template=self.template).filter(
            items__template=proposal.corrected_id
        )
        if quiz := both.filter(pk__in=[each.pk for each in proposal.quizzes_to_switch()]).first():
            self.add_error(
                "version",
                f"That is a question of its own in “{quiz.title}”. If it is the corrected copy, "
                "take it out of the quiz first.",
            )

    def proposal(self) -> Proposal:
        data = self.cleaned_data
        quiz = self.course.quizzes.get(pk=data["quiz"]) if self.course and data["quiz"] else None
        reach = Reach(self.template, self.course, quiz, practice=data.get("practice", False))
        if undoing := UNDOINGS.get(data["remedy"]):
            return Proposal(reach, undoing)
        return Proposal(reach, self._remedy(), data["never_lower"])

    def _remedy(self) -> Remedy:
        data = self.cleaned_data
        if data["remedy"] == "version":
            return Correction(Version.objects.get(pk=data["version"]))
        if data["remedy"] == "widen":
            return Widening(data["ranged_part"], data["tolerance"])
        return Award(data["awarded_part"])


def _copies(
    template: Template, version: Version, user: User, course: Course
) -> list[tuple[int, str]]:
    """The team's latest templates that have this one's parts, so could stand in for it."""
    theirs = Q(owner=user) | Q(owner__in=authors_of(course.pk))
    wanted = published(version.pk).template.parts
    alike = Template.objects.in_use().filter(theirs, kinds=[part.kind for part in wanted])
    return [
        (copy, f"Your copy, {slug}")
        for copy, slug in alike.exclude(pk=template.pk)
        .order_by("-current")
        .values_list("current", "slug")[:MOST_COPIES]
        if _names(published(copy).template.parts) == _names(wanted)
    ]


def _names(parts: Iterable[engine.PartTemplate]) -> list[str]:
    return [part.name for part in parts]


class OverrideForm(forms.Form):
    remedy = forms.ChoiceField(
        choices=[("override", "")], initial="override", widget=forms.HiddenInput
    )
    marks = ExactNumber("Marks", "Such as 1.5 or 2/3. Leave it empty for what the answers earn.")

    def __init__(self, *args: Any, question: Question, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.question = question

    def clean_marks(self) -> Fraction | None:
        given: Fraction | None = self.cleaned_data["marks"]
        if given is not None and not 0 <= given <= self.question.marks:
            raise forms.ValidationError(f"Give from 0 to {marks(self.question.marks)} marks.")
        return given

    def proposal(self) -> Proposal:
        served, quiz = self.question.variant, self.question.attempt.quiz
        reach = Reach(served.version.template, served.course, quiz, self.question)
        return Proposal(reach, Override(self.cleaned_data["marks"]))
