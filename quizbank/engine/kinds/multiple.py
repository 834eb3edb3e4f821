"""A part with one or more right options, marked all or nothing."""

from math import comb
from random import Random

from quizbank.engine.faults import Rejection
from quizbank.engine.kinds.options import OptionsTemplate, PoolEntry


class MultipleTemplate(OptionsTemplate):
    kind = "multiple"
    label = "Several right options"
    summary = "Statements to tick, marked all or nothing."
    usual_ask = "Which of these are right?"
    exam_type = "MSQ"
    several = True
    instruction = "Choose every option that is right. There may be one or more."

    def pick(self, right: list[int], wrong: list[int], rng: Random) -> list[int] | Rejection:
        if not right:
            return Rejection(
                self.options_line, "no option is right", "Add an option that is right more often."
            )
        if self.show is None:
            return right + wrong
        # Every possible set of letters is then as likely as any other, so no guess is a good one.
        counts = range(max(1, self.show - len(wrong)), min(self.show, len(right)) + 1)
        (count,) = rng.choices(counts, [comb(self.show, each) for each in counts])
        return rng.sample(right, count) + rng.sample(wrong, self.show - count)

    def gives_away(self, wrongly_chosen: list[PoolEntry], shown: int) -> bool:
        # Feedback names the ticks to remove, which is most of the key.
        return any(entry.feedback for entry in wrongly_chosen)
