"""What a student is told of the rulings on one of their questions."""

from collections.abc import Iterable
from dataclasses import dataclass

from quizbank.answers.models import Ruling, ServedVariant
from quizbank.answers.rulings import Kind
from quizbank.regrading.models import Regraded


@dataclass(frozen=True, slots=True)
class Note:
    """A reason may state the key, so show it only where the solution may be shown."""

    served: ServedVariant
    ruling: Ruling
    seen: Regraded | None  # the change, if the student could see the mark that it replaced


def notes_on(variants: Iterable[ServedVariant]) -> list[Note]:
    """Nobody is told of what was done and undone unseen, nor of a take-back that took nothing."""
    ruled = [served for served in variants if served.ruling_ids]
    rows = Regraded.objects.filter(variant__in=ruled, before_release=False) if ruled else []
    seen = {(row.variant_id, row.ruling_id): row for row in rows}
    notes = []
    for served in ruled:
        applied = served.marked_by().applied
        for ruling in served.rulings():
            row = seen.get((served.pk, ruling.pk))
            if ruling.kind in (Kind.UNKEEP, Kind.CARRY, Kind.UNCARRY):
                is_news = row is not None and row.gain != 0
            else:
                is_news = row is not None or ruling in applied
            if is_news:
                notes.append(Note(served, ruling, row))
    return notes
