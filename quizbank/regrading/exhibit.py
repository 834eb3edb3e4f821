"""One student's variant and answers, laid out for an instructor."""

from dataclasses import dataclass

from quizbank import engine
from quizbank.answers.display import PartView, logged_views
from quizbank.answers.models import Answer, ServedVariant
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
        return self.served.as_served().question() != self.variant.question()


def exhibit_of(served: ServedVariant) -> Exhibit:
    """In an attempt under way, the answers are those saved so far."""
    variant = served.reopen()
    question = Question.objects.filter(variant=served).select_related("attempt").first()
    tries = list(served.answers.current().order_by("try_number", "pk"))
    typed = {answer.part: answer.typed for answer in tries}
    if question:
        typed = typed_in(question.attempt.sheet[question.position])
    logged = {answer.part: answer.status for answer in tries}
    views = logged_views(served, variant, typed, logged)
    return Exhibit(served, variant, question, views, tries)
