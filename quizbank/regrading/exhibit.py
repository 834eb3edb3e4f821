"""One student's variant and answers, laid out to be read."""

from dataclasses import dataclass

from quizbank import engine
from quizbank.answers.display import PartView, logged_views
from quizbank.answers.models import Answer, ServedVariant
from quizbank.bank.wording import worded_differently
from quizbank.quizzes.models import Question
from quizbank.quizzes.sheet import typed_in


@dataclass(frozen=True, slots=True)
class Exhibit:
    served: ServedVariant
    variant: engine.Variant
    question: Question | None
    views: list[PartView]
    tries: list[Answer]

    @property
    def was_retried(self) -> bool:
        return any(answer.try_number > 1 for answer in self.tries)

    @property
    def was_reworded(self) -> bool:
        return worded_differently(self.served.as_served(), self.variant)


def exhibit_of(served: ServedVariant) -> Exhibit:
    """In an attempt under way, the answers are those saved so far."""
    variant = served.reopen()
    question, tries = _question_of(served), _tries_at(served)
    logged = {answer.part: answer.status for answer in tries}
    views = logged_views(served, variant, _latest_typed(question, tries), logged)
    return Exhibit(served, variant, question, views, tries)


def unmarked_views(served: ServedVariant, variant: engine.Variant) -> list[PartView]:
    """For the student: what was asked and what they answered, with no verdict or key."""
    typed = _latest_typed(_question_of(served), _tries_at(served))
    return [PartView(part, typed.get(part.name, ""), locked=True) for part in variant.parts]


def _question_of(served: ServedVariant) -> Question | None:
    return Question.objects.filter(variant=served).select_related("attempt").first()


def _tries_at(served: ServedVariant) -> list[Answer]:
    return list(served.answers.current().order_by("try_number", "pk"))


def _latest_typed(question: Question | None, tries: list[Answer]) -> dict[str, str]:
    if question:
        return typed_in(question.attempt.sheet[question.position])
    return {answer.part: answer.typed for answer in tries}
