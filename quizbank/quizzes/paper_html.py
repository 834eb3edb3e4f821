"""A paper's questions as HTML, which is the same whether it is made ahead or on request."""

from fractions import Fraction
from typing import NamedTuple

from quizbank import engine
from quizbank.answers.display import PartView
from quizbank.answers.worth import Status, Worth
from quizbank.quizzes.models import Scheme
from quizbank.site.templatetags.page import marks as shown_marks


class Shown(NamedTuple):
    """It holds no key, and nothing of the student or the attempt."""

    worth: str
    html: str

    @classmethod
    def of(
        cls, variant: engine.Variant, number: int, marks: Fraction, scheme: str, gate_mode: bool
    ) -> "Shown":
        words = [variant.parts[0].exam_type if gate_mode else ""]
        words.append(f"{shown_marks(marks)} mark{'' if marks == 1 else 's'}")
        all_wrong = {part.name: Status.INCORRECT for part in variant.parts}
        if scheme == Scheme.NEGATIVE and (cost := -Worth(marks, scheme).earned(variant, all_wrong)):
            words.append(f"−{cost} if wrong")
        elif gate_mode:
            words.append("no negative marks")
        parts = "".join(PartView(part, prefix=f"q{number}").html for part in variant.parts)
        html = f'<div class="prose">{variant.question()}</div>{parts}'
        return cls(" · ".join(filter(None, words)), html)
