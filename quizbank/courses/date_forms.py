"""Forms with an opening and a closing time, typed in the browser's own time zone."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import HttpRequest

from quizbank.courses import roster, wall_clock
from quizbank.courses.dates import Work, dates_for
from quizbank.courses.models import Course, Dates, OtherDates
from quizbank.site.forms import offer

WALL_FORMAT = "%Y-%m-%dT%H:%M"
ABOUT_NOW = timedelta(minutes=10)
TIMES = ("opens_at", "closes_at")
AS_BEFORE = "If empty, it stays as it is for them."


class WallTimeField(forms.Field):
    """A time with no zone yet. Django's own field would read it as UTC."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format=WALL_FORMAT)

    def to_python(self, value: Any) -> datetime | None:
        try:
            return datetime.strptime(value, WALL_FORMAT) if value else None  # noqa: DTZ007
        except ValueError:
            raise forms.ValidationError("Give both a date and a time, or neither.") from None


class DatesForm(forms.Form):
    """Show it with courses/times.html. Its cleaned times are instants."""

    zone = forms.CharField(widget=forms.HiddenInput)
    opens_at = WallTimeField(
        label="Opens", required=False, help_text="If empty, as soon as it is published."
    )
    closes_at = WallTimeField(label="Closes", required=False, help_text="If empty, it stays open.")

    def __init__(self, request: HttpRequest, stored: Dates, now: datetime, **initial: Any) -> None:
        self.stored, self.now = stored, now
        zone_name = (request.POST or request.GET).get("zone", "")
        self.zone_in_use = wall_clock.zone_named(zone_name) or ZoneInfo("UTC")
        for name in TIMES:
            instant = getattr(stored, name)
            initial[name] = instant and wall_clock.wall_time(instant, self.zone_in_use)
        super().__init__(request.POST or None, initial=initial)

    def clean(self) -> dict[str, Any]:
        if wall_clock.zone_named(self.cleaned_data.pop("zone", "")):
            self._place_times()
            self._refuse_a_past_close()
        else:
            self.add_error(None, "Your time zone was not recognised. Check the times, now in UTC.")
        return self.cleaned_data

    def _place_times(self) -> None:
        for name in TIMES:
            if wall := self.cleaned_data.get(name):
                stored = getattr(self.stored, name)
                try:
                    self.cleaned_data[name] = wall_clock.instant_of(wall, self.zone_in_use, stored)
                except forms.ValidationError as error:
                    self.add_error(name, error)

    def _refuse_a_past_close(self) -> None:
        """A slip of the day or hour would shut students out, and might release the solutions."""
        closes_at = self.cleaned_data.get("closes_at")
        if closes_at and closes_at != self.stored.closes_at and closes_at < self.now - ABOUT_NOW:
            self.add_error(
                "closes_at", "That time has passed. To close now, give the present time."
            )


class OtherDatesForm(DatesForm):
    """Show it with courses/other_dates.html. `?who=` opens it on someone's present dates."""

    who = forms.ChoiceField(
        label="For", error_messages={"required": "Choose a section or a student."}
    )
    opens_at = WallTimeField(label="Opens", required=False, help_text=AS_BEFORE)
    closes_at = WallTimeField(label="Closes", required=False, help_text=AS_BEFORE)

    def __init__(self, request: HttpRequest, course: Course, work: Work, now: datetime) -> None:
        self.work = work
        others = work.other_dates.select_related("student")
        self.others: list[OtherDates] = list(others.order_by("-section", "student__name"))
        who = (request.POST or request.GET).get("who", "")
        own = next((other for other in self.others if other.who == who), None)
        stored = Dates(own.opens_at, own.closes_at) if own else Dates(None, None)
        super().__init__(request, stored, now, who=who)
        sections = [(f"section:{name}", f"Section {name}") for name in roster.sections(course)]
        people = course.memberships.students().by_name()
        students = [
            (f"student:{pk}", f"{name} ({email})")
            for pk, name, email in people.values_list("user", "user__name", "user__email")
        ]
        offer(self, who=[("", "Choose…"), *sections, *students])

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if self.errors:
            return chosen
        proposed = self.work.other_dates.model(**self._whom(), **self._times())
        if not (proposed.opens_at or proposed.closes_at):
            self.add_error("closes_at", "Give one of these times, or both.")
        elif proposed.over(self._otherwise(proposed)).is_backwards:
            self.add_error("closes_at", "It must close after it opens for them. Give both times.")
        return chosen

    def save(self) -> None:
        self.work.other_dates.update_or_create(defaults=self._times(), **self._whom())

    def _whom(self) -> dict[str, Any]:
        kind, _, name = self.cleaned_data["who"].partition(":")
        if kind == "student":
            return {"student_id": int(name)}
        return {"student_id": None, "section": name}

    def _times(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in TIMES}

    def _otherwise(self, proposed: OtherDates) -> Dates:
        if proposed.student_id is None:
            return self.work.dates
        of_sections = [other for other in self.others if other.section]
        return dates_for(self.work, of_sections, proposed.student_id)
