"""Leading a stuck student through a part's steps, one at a time. It stores nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import QueryDict

from quizbank import engine
from quizbank.answers.display import PartView, Verdict, typed_answers
from quizbank.answers.models import Status
from quizbank.site.fragments import fragment

TRIES_A_STEP = 2
SHOWN = ""  # the try of a student who asks to be shown the step

Tries = Mapping[str, Sequence[str]]  # what was typed for each step, in order


@dataclass(frozen=True, slots=True)
class Walk:
    part_name: str
    steps: engine.Steps
    tries: Tries

    def mark(self, step: engine.Part, typed: str) -> engine.Mark:
        """Alone, since the answers to the steps before it have been shown."""
        return engine.mark(self.steps, {step.name: typed})[self.steps.parts.index(step)]

    def is_settled(self, step: engine.Part) -> bool:
        if not (tries := self.tries.get(step.name)):
            return False
        last = self.mark(step, tries[-1])
        return last.status != Status.INCORRECT or last.reveals_key or len(tries) >= TRIES_A_STEP

    @property
    def current(self) -> engine.Part | None:
        return next((step for step in self.steps.parts if not self.is_settled(step)), None)

    def new_try(self, form: QueryDict) -> tuple[engine.Part, str] | None:
        """The try that the form makes at the current step, if it is readable and not a repeat."""
        if (step := self.current) is None:
            return None
        if form.get("show_step") == step.name:
            return step, SHOWN
        typed = typed_answers(self.steps, form)[step.name]
        mark = self.mark(step, typed)
        tried = [self.mark(step, earlier).value for earlier in self.tries.get(step.name, ())]
        if mark.status in (Status.BLANK, Status.INVALID) or mark.value in tried:
            return None
        return step, typed

    def html(self, form: QueryDict, *, finished: bool) -> str:
        """The steps so far. A finished question shows only those that were settled."""
        current, acted = self.current, is_about_a_step(form)
        settled = self.steps.parts[: self.steps.parts.index(current) if current else None]
        shown = [
            (self._settled_view(step, acted and step is settled[-1]), self.steps.working(step))
            for step in settled
        ]
        if current and not finished:
            shown.append((self._current_view(current, form, acted), ""))
        return fragment(
            "practice/steps.jinja",
            walk=self,
            shown=shown,
            current=None if finished else current,
            led_to_the_part=current is None and not finished,
            acted=acted,
        )

    def _settled_view(self, step: engine.Part, latest: bool) -> PartView:
        typed = self.tries[step.name][-1]
        verdict = Verdict.of(self.mark(step, typed)) if typed else None
        return PartView(step, typed, verdict, locked=True, revealed=True, announced=latest)

    def _current_view(self, step: engine.Part, form: QueryDict, acted: bool) -> PartView:
        tries = self.tries.get(step.name, ())
        typed = typed_answers(self.steps, form)[step.name] or "".join(tries[-1:])
        mark, verdict = self.mark(step, typed), None
        if acted and mark.status == Status.INVALID:
            verdict = Verdict.of(mark)
        elif tries and mark.value == self.mark(step, tries[-1]).value:
            verdict = Verdict.of(self.mark(step, tries[-1]), note="One try left.")
        return PartView(step, typed, verdict, focused=acted)


def is_about_a_step(form: QueryDict) -> bool:
    return any(button in form for button in ("open_steps", "check_step", "show_step"))


def walks_of(variant: engine.Variant, form: QueryDict, tries: Tries) -> list[Walk]:
    """One for each part whose steps have been tried, or that the form has open."""
    opened = {*form.getlist("steps"), form.get("open_steps")}
    walks = [
        Walk(part.name, variant.steps(part.name), tries)
        for part in variant.parts
        if any(part.name in opened or step.name in tries for step in part.template.steps)
    ]
    return [walk for walk in walks if walk.steps.parts]


def next_to_walk(parts: Sequence[engine.Part], walks: Sequence[Walk]) -> str:
    """The first of these parts that has steps still to offer, once any open steps are done."""
    if any(walk.current for walk in walks if walk.part_name in {part.name for part in parts}):
        return ""
    walked = {walk.part_name for walk in walks}
    return next((p.name for p in parts if p.template.steps and p.name not in walked), "")
