"""One variant as a student would meet it, with what only its author sees."""

from textwrap import shorten
from typing import Any

import numpy as np
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from quizbank import engine
from quizbank.answers.display import PartView, marked_views, typed_answers
from quizbank.bank.models import Topic

_LONGEST_VALUE = 300


def preview_html(
    template: engine.Template, seed: int, form: QueryDict, *, reading_url: str
) -> SafeString:
    """Raises `engine.DrawError`. Texts are rendered lazily, so it can come from any of them."""
    variant = engine.draw(template, seed, strict=True)
    typed = typed_answers(variant, form)
    tried = any(typed.values())
    views = marked_views(variant, typed) if tried else [PartView(part) for part in variant.parts]
    topic = Topic.objects.filter(slug=template.topic).values_list("title", flat=True).first()
    context = {
        "variant": variant,
        "topic": topic or template.topic,
        "views": views,
        "tried": tried,
        "nothing_sent": "check" in form and not tried,
        "finished": any(view.revealed for view in views),
        "hints": [variant.hint(index) for index in range(template.hint_count)],
        "values": [
            (name, shorten(written(value), _LONGEST_VALUE, placeholder=" …"))
            for name, value in variant.values.items()
        ],
        "reading_url": reading_url,
    }
    return render_to_string("authoring/variant.html", context)


def written(value: Any) -> str:
    """A drawn value, as its author would write it in an expression."""
    match value:
        case np.ndarray() | np.generic():
            return written(value.tolist())
        case list() | tuple():
            return f"[{', '.join(map(written, value))}]"
        case bool():
            return str(value).lower()
        case float():
            return f"{value:z.12g}"
        case int():
            return str(value)
        case str():
            return f'"{value}"'
    return f"(a {type(value).__name__.lower()})"
