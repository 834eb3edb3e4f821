"""A part with one right option."""

from random import Random

from quizbank.engine.faults import DrawError
from quizbank.engine.kinds.options import OptionsTemplate, PoolEntry


class ChoiceTemplate(OptionsTemplate):
    kind = "choice"
    label = "One right option"
    summary = "Multiple choice, with the options shuffled."
    usual_ask = "Which of these is right?"
    exam_type = "MCQ"
    several = False
    instruction = "Choose one option."

    def pick(self, right: list[int], wrong: list[int], rng: Random) -> list[int]:
        if not right:
            raise DrawError(
                "No option is right on this draw. Make the `correct` conditions cover every case, "
                "or rule such draws out under `require`.",
                self.options_line,
            )
        if self.show is None:
            if len(right) > 1:
                first, second = (self.pool[index].line for index in right[:2])
                raise DrawError(
                    f"The options on lines {first} and {second} are both right. Make their "
                    "`correct` conditions exclude each other, or use `kind: multiple`.",
                    self.options_line,
                )
            return right + wrong
        if len(wrong) < self.show - 1:
            raise DrawError(
                f"`show: {self.show}` needs {self.show - 1} wrong options, but this draw has "
                f"{len(wrong)}. Add wrong options, or show fewer.",
                self.options_line,
            )
        return [rng.choice(right), *rng.sample(wrong, self.show - 1)]

    def gives_away(self, wrongly_chosen: list[PoolEntry], shown: int) -> bool:
        return shown == 2 or any(entry.reveals_key for entry in wrongly_chosen)
