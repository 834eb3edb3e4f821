"""The answer kinds. A new kind is one module here and one line in `KINDS`."""

from collections.abc import Callable

from quizbank.engine.fields import Fields
from quizbank.engine.kinds.base import Names, PartTemplate
from quizbank.engine.kinds.choice import ChoiceTemplate
from quizbank.engine.kinds.formula import FormulaTemplate
from quizbank.engine.kinds.match import MatchTemplate
from quizbank.engine.kinds.multiple import MultipleTemplate
from quizbank.engine.kinds.number import NumberTemplate
from quizbank.engine.kinds.text import TextTemplate
from quizbank.engine.kinds.vector import VectorTemplate

KINDS: dict[str, Callable[[Fields, Names], PartTemplate]] = {
    kind.kind: kind
    for kind in (
        NumberTemplate,
        VectorTemplate,
        FormulaTemplate,
        ChoiceTemplate,
        MultipleTemplate,
        TextTemplate,
        MatchTemplate,
    )
}
