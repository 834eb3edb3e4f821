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
    variant = served.reopen()
    question, tries, typed = _work_on(served)
    logged = {answer.part: answer.status for answer in tries}
    return Exhibit(served, variant, question, logged_views(served, variant, typed, logged), tries)


def unmarked_views(served: ServedVariant, variant: engine.Variant) -> list[PartView]:
    """For the student: what was asked and what they answered, with no verdict or key."""
    *_, typed = _work_on(served)
    return [PartView(part, typed.get(part.name, ""), locked=True) for part in variant.parts]


def _work_on(served: ServedVariant) -> tuple[Question | None, list[Answer], dict[str, str]]:
    """Its place in an attempt, its logged tries, and what was last typed or saved for each part."""
    tries = list(served.answers.current().order_by("try_number", "pk"))
    if question := Question.objects.filter(variant=served).select_related("attempt").first():
        return question, tries, typed_in(question.attempt.sheet[question.position])
    return None, tries, {answer.part: answer.typed for answer in tries}
