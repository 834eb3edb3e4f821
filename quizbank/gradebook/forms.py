from collections.abc import Iterator
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict

from quizbank.accounts.forms import NameField
from quizbank.courses.forms import RosterSearchForm
from quizbank.courses.models import Course
from quizbank.gradebook.assignments import assignments_of, file_under, groups_of, key_of
from quizbank.gradebook.models import GROUP_NAMES, NOT_COUNTED, Group
from quizbank.site.forms import DayField

GROUP_FIELDS = ("name", "weight", "dropped")


class GradebookForm(RosterSearchForm):
    sort = forms.ChoiceField(
        label="Order",
        required=False,
        choices=[
            ("", "By name"),
            ("total", "Lowest total first"),
            ("-total", "Highest total first"),
        ],
    )


class WeightsForm(forms.Form):
    """Each group's name, weight and scores dropped, and each assignment's group."""

    def __init__(self, course: Course, data: QueryDict | None) -> None:
        super().__init__(data)
        self.course = course
        stored = {group.number: group for group in course.grade_groups.all()}
        choices = []
        for number, usual_name in GROUP_NAMES.items():
            group = stored.get(number)
            name = group.name if group else usual_name
            choices.append((number, name or f"Group {number}"))
            self._add_group(number, name, group)
        self.filed = groups_of(course, assignments_of(course, drafts=True))
        for assignment, number in self.filed.items():
            self.fields[key_of(assignment)] = forms.TypedChoiceField(
                label=assignment.title,
                choices=[*choices, (NOT_COUNTED, "Not counted")],
                coerce=int,
                initial=number,
                required=False,  # one that is newer than the page stays where it is
                empty_value=number,  # type: ignore[arg-type]
            )

    def _add_group(self, number: int, name: str, group: Group | None) -> None:
        self.fields[f"name-{number}"] = NameField(
            label=f"Group {number}", max_length=40, required=False, initial=name
        )
        self.fields[f"weight-{number}"] = forms.DecimalField(
            label="Weight, %",
            min_value=0,
            max_value=100,
            decimal_places=2,
            required=False,
            initial=group and f"{float(group.weight):g}",
        )
        self.fields[f"dropped-{number}"] = forms.IntegerField(
            label="Drop lowest",
            min_value=0,
            max_value=50,
            required=False,
            initial=(group and group.dropped) or None,
        )

    def group_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}-{number}"] for name in GROUP_FIELDS] for number in GROUP_NAMES]

    def assignment_fields(self) -> list[forms.BoundField]:
        return [self[key_of(assignment)] for assignment in self.filed]

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            for field, reason in list(self._contradictions()):
                self.add_error(field, reason)
        return self.cleaned_data

    def _contradictions(self) -> Iterator[tuple[str | None, str]]:
        groups, chosen = {each.number: each for each in self._groups()}, self.cleaned_data
        if groups and (total := sum(each.weight for each in groups.values())) != 100:
            yield (
                None,
                f"The weights add up to {float(total):g}%. They must add up to 100%.",
            )
        used = {chosen[key_of(assignment)] for assignment in self.filed}
        names: set[str] = set()
        for number in GROUP_NAMES:
            if group := groups.get(number):
                if not group.name or group.name.casefold() in names:
                    yield f"name-{number}", "Give it a name of its own."
                names.add(group.name.casefold())
            elif chosen[f"dropped-{number}"]:
                yield f"weight-{number}", "To drop scores, the group needs a weight."
            elif groups and number in used:
                yield f"weight-{number}", "It has assignments, so it needs a weight. That may be 0."

    def _groups(self) -> Iterator[Group]:
        for number in GROUP_NAMES:
            name, weight, dropped = (self.cleaned_data[f"{each}-{number}"] for each in GROUP_FIELDS)
            if weight is not None:
                yield Group(
                    course=self.course,
                    number=number,
                    name=name,
                    weight=weight,
                    dropped=dropped or 0,
                )

    @transaction.atomic
    def save(self) -> None:
        Course.objects.select_for_update(no_key=True).get(pk=self.course.pk)
        self.course.grade_groups.all().delete()
        Group.objects.bulk_create(self._groups())
        file_under(self.course, {each: self.cleaned_data[key_of(each)] for each in self.filed})


class NewQuizForm(forms.Form):
    preset = forms.ChoiceField(choices=[("quiz", "Quiz"), ("exam", "Exam")])


class CopyForm(forms.Form):
    name = NameField(label="Name of the new course", max_length=120)
    starts = DayField(label="Its first day")
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
