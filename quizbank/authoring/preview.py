"""One variant as a student would meet it, with what only its author sees."""

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from quizbank import engine
from quizbank.answers.display import PartView, marked_views, typed_answers
from quizbank.bank.models import Topic
from quizbank.engine.check.rehearsal import Rehearsal
from quizbank.engine.written import written


def preview_html(
    template: engine.Template, seed: int, form: QueryDict, *, reading_url: str, sketched: bool
) -> SafeString:
    """Raises `engine.DrawError`."""
    variant = engine.draw(template, seed, strict=True)
    # This finds a fault in feedback that is not on show, and bounds the work of all texts together.
    if failure := next(Rehearsal().failures(variant, render=True), None):
        raise failure
    typed = typed_answers(variant, form)
    tried = any(typed.values())
    views = marked_views(variant, typed) if tried else [PartView(part) for part in variant.parts]
    topic = Topic.objects.called(template.topic)
    context = {
        "variant": variant,
        "topic": topic.title if topic else "",
        "sketched": sketched,
        "steps": [
            (part.name, _steps(variant, part)) for part in variant.parts if part.template.steps
        ],
        "views": views,
        "tried": tried,
        "nothing_sent": "check" in form and not tried,
        "finished": any(view.revealed for view in views),
        "hints": [variant.hint(index) for index in range(template.hint_count)],
        "values": [(name, written(value)) for name, value in variant.values.items()],
        "reading_url": reading_url,
    }
    return render_to_string("authoring/variant.html", context)


def _steps(variant: engine.Variant, part: engine.Part) -> list[tuple[engine.Part, str]]:
    steps = variant.steps(part.name)
    return [(step, steps.working(step)) for step in steps.parts]


def failure_html(error: engine.DrawError) -> SafeString:
    """In place of the variant, so that another draw's numbers are never taken for these."""
    values = [(name, written(value)) for name, value in error.values.items()]
    return render_to_string(
        "authoring/failed_draw.html", {"message": error.message, "values": values}
    )
