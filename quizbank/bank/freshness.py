"""Whether practising a template shows the very key that a quiz would ask for."""

from contextlib import suppress
from functools import lru_cache

from quizbank import engine
from quizbank.engine.kinds.keyed import KeyedTemplate
from quizbank.engine.kinds.options import OptionsTemplate

DRAWS = 30
FEW_VARIANTS = 10  # a student could work through so many during a quiz


@lru_cache(maxsize=1024)
def repeats_its_key(template: engine.Template, part_name: str = "") -> bool:
    """True if the named part, or else any part, has a key that is not freshly drawn."""
    drawn: set[str] = set()
    for variable in template.variables:
        if variable.samples or drawn & variable.calculation.names:
            drawn.add(variable.name)
    for part in template.parts:
        if _depends_on(drawn, part):
            drawn.add(part.name)
        elif part_name in ("", part.name):
            return True
    return _has_few_variants(template)


def _depends_on(drawn: set[str], part: engine.PartTemplate) -> bool:
    if isinstance(part, KeyedTemplate):
        return bool(drawn & part.answer.names)
    assert isinstance(part, OptionsTemplate)
    return all(
        any(drawn & each.names for each in (option.text, option.correct, option.when) if each)
        for option in part.pool
        if option.correct and option.correct.source.strip().lower() != "false"
    )


def _has_few_variants(template: engine.Template) -> bool:
    different = set()
    for seed in range(DRAWS):
        with suppress(engine.DrawError):
            different.add(repr(engine.draw(template, seed).samples))
        if len(different) > FEW_VARIANTS:
            return False
    return True
