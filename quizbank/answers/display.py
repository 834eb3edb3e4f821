"""A variant's parts as a page shows them, and what comes back from their inputs."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpResponse, QueryDict
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from grading import Unreadable
from quizbank import engine
from quizbank.answers.models import ServedVariant, Status
from quizbank.site.fragments import fragment
from quizbank.site.http import plain_text

_TONES = {Status.CORRECT: "good", Status.INCORRECT: "bad"}


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    feedback: str = ""  # safe HTML
    note: str = ""

    @classmethod
    def of(cls, mark: engine.Mark, logged: str | None = None, note: str = "") -> "Verdict":
        """The log has the last word, since an instructor may have changed a mark."""
        status = Status(logged or mark.status)
        return cls(status, mark.feedback if status == mark.status else "", note)

    @property
    def tone(self) -> str:
        return _TONES.get(self.status, "warn")


@dataclass(frozen=True, slots=True)
class PartView:
    """The context, called `view`, of the kind's fragment in templates/parts/."""

    part: engine.Part
    typed: str = ""
    verdict: Verdict | None = None
    locked: bool = False
    revealed: bool = False  # the key may be shown
    focused: bool = False
    announced: bool = True  # a screen reader speaks the verdict as it appears
    prefix: str = "part"  # keeps names and ids apart when a page has several questions

    @property
    def html(self) -> str:
        return fragment(f"parts/{self.part.template.fragment}.jinja", view=self)

    @property
    def field(self) -> str:
        return f"{self.prefix}-{self.part.name}"


def typed_answers(variant: engine.Variant, form: QueryDict) -> dict[str, str]:
    """What was sent for each part. Ticked options arrive as their letters."""
    typed = {}
    for part in variant.parts:
        sent = (text for box in part.boxes for text in form.getlist(f"part-{part.name}{box}"))
        typed[part.name] = "".join(sent).replace("\0", "").strip()
    return typed


def marked_views(
    variant: engine.Variant, typed: Mapping[str, str], *, prefix: str = "part"
) -> list[PartView]:
    """One check with nothing stored: keys are shown unless an answer has to be typed again."""
    marks = engine.mark(variant, typed)
    unread = next((mark.part for mark in marks if mark.status == Status.INVALID), None)
    return [
        PartView(
            part,
            typed.get(part.name, ""),
            Verdict.of(mark) if not unread or mark.status == Status.INVALID else None,
            locked=not unread,
            revealed=not unread,
            focused=part.name == unread,
            prefix=prefix,
        )
        for part, mark in zip(variant.parts, marks, strict=True)
    ]


def logged_views(
    served: ServedVariant,
    variant: engine.Variant,
    typed: Mapping[str, str],
    logged: Mapping[str, str],
) -> list[PartView]:
    """A student's answers for an instructor to read, with the keys and the `logged` statuses."""
    keys = served.marked_by()
    return [
        PartView(
            part,
            typed.get(part.name, ""),
            Verdict.of(mark, logged.get(part.name, keys.status_of(mark))),
            locked=True,
            revealed=True,
        )
        for part, mark in zip(variant.parts, engine.mark(variant, typed), strict=True)
    ]


def reading_response(
    variant: engine.Variant, query: QueryDict, *, steps: bool = False
) -> HttpResponse:
    """How the `typed` text of one `part` is read, for js/reading.js. It never uses the key."""
    name, parts = query.get("part"), variant.parts
    for whole in variant.parts if steps else ():
        if any(step.name == name for step in whole.template.steps):
            parts = variant.steps(whole.name).parts
    part = next((part for part in parts if part.name == name), None)
    if part is None:
        return plain_text("There is no such part.", 404)
    try:
        maths = part.read(query.get("typed", ""))
    except Unreadable as error:
        return HttpResponse(format_html('<span class="bad">{}</span>', error))
    return HttpResponse(format_html("Read as {}", mark_safe(maths)) if maths else "")
