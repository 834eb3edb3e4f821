"""Which of a quiz's templates its students can also practise, solutions and all."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizbank.accounts.models import User
from quizbank.bank.freshness import repeats_its_key, those_repeating_keys
from quizbank.bank.models import Template, Version
from quizbank.bank.versions import published
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.teaching.lines import QuizLine
from quizbank.site import memo

TITLES_TOLD = 5


@dataclass(frozen=True, slots=True)
class Exposed:
    template_id: int
    title: str
    is_own: bool  # the instructor may keep it for quizzes
    is_named: bool  # or else a pool may draw it
    shows_key: bool  # practice shows the very key, not one for other numbers


@dataclass(frozen=True, slots=True)
class Exposure:
    templates: list[Exposed]

    @property
    def own(self) -> list[Exposed]:
        return [each for each in self.templates if each.is_own]

    @property
    def listed(self) -> list[Exposed]:
        return [each for each in self.templates if each.is_own or each.is_named or each.shows_key]

    @property
    def others_in_pools(self) -> int:
        return len(self.templates) - len(self.listed)

    @property
    def showing_keys(self) -> list[Exposed]:
        return [each for each in self.templates if each.shows_key]


def exposure_of(
    quiz: Quiz, lines: Sequence[QuizLine], instructor: User, *, retired_too: bool = False
) -> Exposure:
    serving = {version for line in lines for version in line.versions}
    templates = course_templates(quiz.course_id)
    practised = (templates if retired_too else templates.in_use()).filter(
        pk__in=Version.objects.filter(pk__in=serving).values("template"),
        quiz_only=False,
    )
    own = set(practised.editable_by(instructor).values_list("pk", flat=True))
    pooled = {version for line in lines if not line.item.template_id for version in line.versions}
    in_pools = practised.filter(versions__in=pooled).values_list("current", flat=True)
    repeating = those_repeating_keys(list(in_pools))
    exposed = []
    for pk, title, version in practised.order_by("title").values_list("pk", "title", "current"):
        parts = {line.item.part for line in lines if line.item.template_id == pk}
        shows_key = version in repeating or any(
            repeats_its_key(published(version).template, part) for part in parts
        )
        exposed.append(Exposed(pk, title, pk in own, bool(parts), shows_key))
    return Exposure(sorted(exposed, key=lambda each: (not each.shows_key, not each.is_named)))


def keep_for_quizzes(exposed: Sequence[Exposed]) -> str:
    """Returns what to tell the instructor, or "" if there was nothing to keep."""
    if not exposed:
        return ""
    Template.objects.filter(pk__in=[each.template_id for each in exposed]).update(quiz_only=True)
    memo.forget_all()
    titles = ", ".join(f"“{each.title}”" for each in exposed[:TITLES_TOLD])
    if len(exposed) > TITLES_TOLD:
        titles += f" and {len(exposed) - TITLES_TOLD} more"
    return f"Now kept for quizzes only: {titles}. A question's page in the bank can undo that."


def hide_keys(quiz: Quiz, lines: Sequence[QuizLine], instructor: User) -> str:
    """Keep for quizzes those of their own in `lines` whose key practice would show."""
    exposure = exposure_of(quiz, lines, instructor, retired_too=True)  # those may be restored
    news = keep_for_quizzes([each for each in exposure.showing_keys if each.is_own])
    return news and f"Practice would have shown a key of this quiz. {news}"
