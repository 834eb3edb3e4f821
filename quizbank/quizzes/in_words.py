"""An answer as it reads away from its page, where a letter no longer says what was chosen."""

from functools import cache

from quizbank.answers.models import ServedVariant
from quizbank.bank.versions import published
from quizbank.engine import DrawError
from quizbank.quizzes.course_bank import course_templates

LETTERED = ("choice", "multiple", "match")


class Wording:
    """For a course's staff, who may not read the options of another course's private question."""

    def __init__(self, course_id: int) -> None:
        self._course_id = course_id
        self._readable = set(course_templates(course_id).values_list("pk", flat=True))
        self.lettered_parts = cache(_lettered_parts)

    def of(self, served: ServedVariant, name: str, typed: str) -> str:
        """What the letters stand for, as Markdown. It is empty if there is nothing to add."""
        if name not in self.lettered_parts(served.version_id):
            return ""
        if (
            served.course_id != self._course_id
            and served.published.template_id not in self._readable
        ):
            return ""
        try:
            return next((p.in_words(typed) for p in served.as_served().parts if p.name == name), "")
        except DrawError:
            return ""


def _lettered_parts(version_id: int) -> set[str]:
    return {part.name for part in published(version_id).template.parts if part.kind in LETTERED}
