from fractions import Fraction
from itertools import chain
from typing import Any, cast

from django import forms
from django.db.models import Q
from django.utils.text import capfirst

from grading import Unreadable, read_number, write_decimal
from quizbank.accounts.models import User
from quizbank.answers.models import Ruling
from quizbank.answers.rulings import Kind
from quizbank.bank.models import Template, Version
from quizbank.bank.versions import published
from quizbank.courses.models import Course
from quizbank.quizzes.course_bank import authors_of
from quizbank.quizzes.models import Question
from quizbank.regrading.carried import carried_marks
from quizbank.regrading.reach import Reach, is_written_for
from quizbank.regrading.reports import LONGEST_MESSAGE
from quizbank.regrading.spellings import spellings_typed
from quizbank.site.forms import LongTextField, offer
from quizbank.site.templatetags.page import marks

WIDEST = 10**9
UNAWARD = "unaward"  # takes back every award on the question at once
FIXES = {
    Kind.UNCARRY.value: "Apply today's rule to marks from before the upgrade",
    Kind.REKEY.value: "Use a corrected version",
    Kind.WIDEN.value: "Widen a range",
    Kind.ACCEPT.value: "Accept another spelling",
    Kind.AWARD.value: "Give marks to all",
    UNAWARD: "Take back the marks given to all",
    Kind.UNKEEP.value: "Take back the marks kept by “never lower a score”",
}
FIELDS_OF = {
    Kind.REKEY.value: ["version"],
    Kind.WIDEN.value: ["ranged_part", "tolerance"],
    Kind.ACCEPT.value: ["spelling"],
    Kind.AWARD.value: ["awarded_part"],
}


def proposed(reach: Reach, kind: str, description: str, **details: Any) -> tuple[Ruling, Reach]:
    ruling = Ruling(
        kind=kind,
        template=reach.template,
        course=reach.course,
        holds_in_homework=reach.has_homework,
        variant=reach.question.variant if reach.question else None,
        description=description,
        reach=reach.description,
        **details,
    )
    return ruling, reach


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
    message = LongTextField(
        label="What is wrong?",
        max_length=LONGEST_MESSAGE,
        help_text="If you think that the marking is wrong, show your working.",
    )


class ReplyForm(forms.Form):
    reply = LongTextField(label="Your reply", max_length=LONGEST_MESSAGE)
    early = forms.BooleanField(
        label="Show it before the quiz's solutions are released",
        help_text="Otherwise it waits for them, since a reply can give the answer away.",
        required=False,
    )
    to_all = forms.BooleanField(required=False)

    def __init__(self, *args: Any, others: int, may_wait: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        reports = "report" if others == 1 else f"{others} reports"
        to_all = self.fields["to_all"]
        to_all.label = f"Also send it to the other {reports} waiting on this question"
        if not others:
            del self.fields["to_all"]
        if not may_wait:
            del self.fields["early"]


class ApprovalForm(forms.Form):
    reason = LongTextField(
        label="Reason",
        max_length=500,
        rows=2,
        help_text="It is logged, and students read it once they may see the solution.",
    )
    token = forms.UUIDField(widget=forms.HiddenInput)
    fingerprint = forms.CharField(widget=forms.HiddenInput)


class FixForm(forms.Form):
    """With no course it is for everybody's practice, and gives nothing away."""

    remedy = forms.ChoiceField(initial=Kind.REKEY.value, widget=forms.RadioSelect)
    version = forms.TypedChoiceField(label="Corrected version", coerce=int, required=False)
    ranged_part = forms.ChoiceField(label="Part to widen", required=False)
    tolerance = ExactNumber("Accept within ±", "Such as 0.02. No range is ever narrowed.")
    spelling = forms.ChoiceField(
        label="What students typed", required=False, widget=forms.RadioSelect
    )
    awarded_part = forms.ChoiceField(label="Give the marks for", required=False)
    quiz = forms.TypedChoiceField(label="Where", coerce=int, empty_value=None, required=False)
    practice = forms.BooleanField(label="Also this course's students' practice", required=False)
    never_lower = forms.BooleanField(
        label="Never lower a score",
        help_text="A mark that would fall is kept, until you take that back.",
        required=False,
        initial=True,
    )

    def __init__(
        self, *args: Any, user: User, course: Course | None, version: Version, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        template = version.template
        self.course, self.template, self.version_seen = course, template, version
        self.is_own = course is not None and is_written_for(course, template)
        current = cast(Version, template.current) if template.owner == user else version
        parts = published(current.pk).template.parts
        everywhere = Reach(template, course, practice=self.is_own)
        self.in_force = everywhere.rulings()
        worded = [part.name for part in parts if part.takes_spellings and course]
        self.spellings = spellings_typed(everywhere, worded)
        versions = [(current.pk, f"Version {current.number}, the current one")]
        if course and not self.is_own:
            versions = _copies(template, user, course) + versions
        named = {part.name: f"part {n}, “{part.name}”" for n, part in enumerate(parts, 1)}
        ranged = [(p.name, capfirst(named[p.name])) for p in parts if p.has_range and course]
        singly = [(name, f"Only {label}") for name, label in named.items() if len(parts) > 1]
        quizzes = (
            course.quizzes.order_by("-created_at").values_list("pk", "title") if course else []
        )
        offer(
            self,
            remedy=self._fixes(has_ranges=bool(ranged)),
            version=versions,
            ranged_part=ranged,
            spelling=[
                (name, f"“{each.typed}” for “{each.key}” (typed by {each.count})")
                for name, each in self.spellings.items()
            ],
            awarded_part=[("", "The whole question"), *singly],
            quiz=[("", "All of this course's quizzes and homework"), *quizzes],
        )
        if not self.is_own:
            del self.fields["practice"]

    def _fixes(self, *, has_ranges: bool) -> list[tuple[str, str]]:
        offered = {
            Kind.UNCARRY: self.template.pk in carried_marks(self.course),
            Kind.WIDEN: has_ranges,
            Kind.ACCEPT: self.spellings,
            Kind.AWARD: self.course,
            UNAWARD: any(ruling.kind == Kind.AWARD for ruling in self.in_force),
            Kind.UNKEEP: any(ruling.never_lower for ruling in self.in_force),
        }
        return [(fix, label) for fix, label in FIXES.items() if offered.get(fix, True)]

    def clean(self) -> None:
        data = self.cleaned_data
        chosen = FIELDS_OF.get(data.get("remedy", ""), [])
        for name in chain(*FIELDS_OF.values()):
            if name not in chosen:  # the page has folded it away, so nobody would see its error
                self.errors.pop(name, None)
                data.pop(name, None)
        for name in chosen:
            if name != "awarded_part" and data.get(name) in ("", None) and name not in self.errors:
                self.add_error(name, "This fix needs it.")
        if data.get("tolerance") is not None and not 0 < data["tolerance"] <= WIDEST:
            self.add_error("tolerance", f"Give a number above 0 and at most {WIDEST:,}.")
        if not self.errors and data["remedy"] == Kind.REKEY:
            self._refuse_a_question_of_its_own(published(data["version"]).template_id)

    def _refuse_a_question_of_its_own(self, corrected_id: int) -> None:
        """The quiz would then ask one question twice."""
        both = self._reach().quizzes().filter(items__template=self.template)
        both = both.filter(items__template=corrected_id)
        if corrected_id != self.template.pk and (quiz := both.first()):
            self.add_error(
                "version",
                f"That is a question of its own in “{quiz.title}”. If it is the corrected copy, "
                "take it out of the quiz first.",
            )

    def _reach(self) -> Reach:
        data = self.cleaned_data
        quiz = self.course.quizzes.get(pk=data["quiz"]) if self.course and data["quiz"] else None
        return Reach(self.template, self.course, quiz, practice=data.get("practice", False))

    def proposal(self) -> tuple[Ruling, Reach]:
        data, reach = self.cleaned_data, self._reach()
        fix = data["remedy"]
        if fix == UNAWARD:
            awards = [ruling.pk for ruling in self.in_force if ruling.kind == Kind.AWARD]
            return proposed(reach, Kind.TAKE_BACK, FIXES[fix], revokes=awards)
        description, details = self._details(fix)
        never_lower = data["never_lower"] and fix != Kind.UNKEEP
        return proposed(reach, fix, description, never_lower=never_lower, **details)

    def _details(self, fix: str) -> tuple[str, dict[str, Any]]:
        data = self.cleaned_data
        match fix:
            case Kind.REKEY:
                version = Version.objects.get(pk=data["version"])
                named = f"version {version.number}"
                if version.template_id != self.template.pk:
                    named += f" of {version.template.slug}"  # a copy often keeps the title
                return f"Mark with {named}", {"version": version}
            case Kind.WIDEN:
                part, tolerance = data["ranged_part"], data["tolerance"]
                widening = f"Widen the range of “{part}” to ± {write_decimal(tolerance)}"
                return widening, {"part": part, "tolerance": tolerance}
            case Kind.ACCEPT:
                typed = self.spellings[data["spelling"]]
                of = typed.key if typed.key_varies else ""
                details = {"part": typed.part, "spelling": typed.typed, "spelling_of": of}
                return f"Accept “{typed.typed}” for “{typed.key}”", details
            case Kind.AWARD if part := data["awarded_part"]:
                return f"Give the marks for “{part}” to all", {"part": part}
        return FIXES[fix], {}


def _copies(template: Template, user: User, course: Course) -> list[tuple[int, str]]:
    """The team's copies of this question, and their copies of those, the latest first."""
    theirs = Q(owner=user) | Q(owner__in=authors_of(course.pk))
    copied = Q(copy_of=template) | Q(copy_of__copy_of=template)
    copies = Template.objects.in_use().filter(theirs, copied).order_by("-current")
    return [(pk, f"Your copy, {slug}") for pk, slug in copies.values_list("current", "slug")]


class SetMarkForm(forms.Form):
    remedy = forms.ChoiceField(
        choices=[(Kind.SET_MARK.value, "")], initial=Kind.SET_MARK.value, widget=forms.HiddenInput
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

    def proposal(self) -> tuple[Ruling, Reach]:
        served, given = self.question.variant, self.cleaned_data["marks"]
        reach = Reach(
            served.version.template, served.course, self.question.attempt.quiz, self.question
        )
        to = "back to what the answers earn" if given is None else f"to {marks(given)}"
        return proposed(reach, Kind.SET_MARK, f"Set the mark {to}", marks=given)
