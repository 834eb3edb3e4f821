"""Whether practising a template shows the very key that a quiz would ask for."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from django.db.models import Case, When

from quizbank import engine
from quizbank.bank.models import Version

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
        if part.key_depends_on(drawn):
            drawn.add(part.name)
        elif part_name in ("", part.name):
            return True
    return _has_few_variants(template)


def those_repeating_keys(version_ids: Collection[int]) -> set[int]:
    """For a pool, which may be the whole bank: the answer is stored, and no template is kept."""
    versions = Version.objects.filter(pk__in=version_ids)
    if unknown := dict(versions.filter(repeats_key=None).values_list("pk", "source")):
        repeats = repeats_its_key.__wrapped__
        repeating = [pk for pk, source in unknown.items() if repeats(engine.load_template(source))]
        # Not Q(pk__in=repeating) alone: with an empty list, Django would skip the whole update.
        found = Case(When(pk__in=repeating, then=True), default=False)
        versions.filter(pk__in=unknown).update(repeats_key=found)
    return set(versions.filter(repeats_key=True).values_list("pk", flat=True))


def _has_few_variants(template: engine.Template) -> bool:
    different = set()
    for seed in range(DRAWS):
        with suppress(engine.DrawError):
            different.add(repr(engine.draw(template, seed).samples))
        if len(different) > FEW_VARIANTS:
            return False
    return True
