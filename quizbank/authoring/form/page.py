"""The form as HTML, and what its buttons and suggestions offer."""

import re
from functools import cache
from itertools import takewhile
from typing import Any

from django.utils.safestring import SafeString

from quizbank import engine
from quizbank.authoring.form.outline import Outline
from quizbank.authoring.form.words import WORDS
from quizbank.bank.models import Topic, topic_choices
from quizbank.engine.kinds import KINDS
from quizbank.engine.reference import entries
from quizbank.engine.text.maths import mathml
from quizbank.site.fragments import fragment

_MATHS = {
    "Fraction": r"\frac{1}{2}",
    "Power": "x^{2}",
    "Subscript": "x_{1}",
    "Square root": r"\sqrt{x}",
    "Sum": r"\sum_{i=1}^{n} x_i",
    "Vector": r"\mathbf{w}",
    "Estimate": r"\hat{y}",
    "Matrix": r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}",
    "Times": r"\times",
    "At most": r"\le",
    "About": r"\approx",
    **{name.capitalize(): f"\\{name}" for name in ("alpha", "eta", "lambda", "mu", "sigma")},
}


def form_html(source: str, *, is_published: bool) -> SafeString:
    try:
        outline = Outline(source)
    except engine.TemplateError:
        return fragment("authoring/form.jinja", root=None)
    topics = list(Topic.objects.defer("note"))
    return fragment(
        "authoring/form.jinja",
        root=outline.root,
        notes=opening_notes(source),
        has_comments=re.search(r"(?m)(?:^| )# ", source) is not None,
        is_published=is_published,
        topics=topic_choices(topics, "slug"),
        topic=engine.find_topic(outline.value("topic"), {it.slug: it.title for it in topics}),
        kinds=KINDS,
        kind_labels=[(name, kind.label) for name, kind in KINDS.items()],
        words=WORDS,
    )


def opening_notes(source: str) -> list[str]:
    """The comments at the top, where an import says what it changed."""
    lines = takewhile(lambda line: line.startswith("#"), source.splitlines())
    return [note for line in lines if (note := line.lstrip("# "))]


@cache
def offers() -> dict[str, Any]:
    return {
        "maths": [(name, latex, mathml(latex)) for name, latex in _MATHS.items()],
        "figures": [entry for entry in entries() if entry.group == "Figures"],
        "functions": [(entry.name, entry.signature, entry.summary) for entry in entries()],
    }
