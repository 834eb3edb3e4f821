"""The answer kinds. A new kind is one module here and one line in `KINDS`."""

from quizbank.engine.kinds.base import PartTemplate
from quizbank.engine.kinds.choice import ChoiceTemplate
from quizbank.engine.kinds.formula import FormulaTemplate
from quizbank.engine.kinds.match import MatchTemplate
from quizbank.engine.kinds.multiple import MultipleTemplate
from quizbank.engine.kinds.number import NumberTemplate
from quizbank.engine.kinds.text import TextTemplate
from quizbank.engine.kinds.vector import VectorTemplate

DEFAULT_KIND = NumberTemplate.kind
KINDS: dict[str, type[PartTemplate]] = {
    kind.kind: kind
    for kind in (
        ChoiceTemplate,
        MultipleTemplate,
        NumberTemplate,
        TextTemplate,
        MatchTemplate,
        VectorTemplate,
        FormulaTemplate,
    )
}
