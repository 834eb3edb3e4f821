"""Which rulings reach a variant, and which of them are in force. Nothing here reads the database.

Rulings are only ever added. One that is taken back stays, and a later one names it in `revokes`.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django.db import models

from quizbank import engine
from quizbank.bank.versions import Published, published

if TYPE_CHECKING:
    from quizbank.answers.models import Ruling

OpenVersion = Callable[[int], Published]


class Kind(models.TextChoices):
    REKEY = "version"  # work the keys out again under a corrected version
    WIDEN = "widen"
    ACCEPT = "accept"  # a further spelling
    AWARD = "award"  # marks to all
    SET_MARK = "override"
    TAKE_BACK = "revoke"
    UNKEEP = "unkeep"  # let go of the marks that "never lower" has kept so far
    CARRY = "carry"  # a mark that the first release gave, and today's rule would not
    UNCARRY = "uncarry"


@dataclass(frozen=True, slots=True)
class Served:
    """What a student was given, on a page or on paper."""

    version: Published
    variant: engine.Variant
    at: datetime
    is_homework: bool = False


def in_order(rulings: Iterable["Ruling"]) -> list["Ruling"]:
    """Each once, oldest first. One that is being previewed has no id, and comes last."""
    by_place = {ruling.pk or math.inf: ruling for ruling in rulings}
    return [by_place[place] for place in sorted(by_place)]


def in_force(rulings: Iterable["Ruling"]) -> list["Ruling"]:
    """Oldest first. A take-back can itself be taken back."""
    kept, revoked = [], set()
    for ruling in reversed(in_order(rulings)):
        if ruling.pk not in revoked:
            kept.append(ruling)
            revoked.update(ruling.revokes)
    return kept[::-1]


def rekeys(rulings: Iterable["Ruling"]) -> list["Ruling"]:
    return [ruling for ruling in in_force(rulings) if ruling.kind == Kind.REKEY]


def family_of(template_id: int, links: Sequence[tuple[int, int]]) -> set[int]:
    """The template, and all that are joined to it by these pairs of a question and its copy."""
    family = {template_id}
    while joined := [link for link in links if len(family.intersection(link)) == 1 < len({*link})]:
        family.update(*joined)
    return family


def reaching(
    served: Served,
    own: Sequence["Ruling"],
    holding: Sequence["Ruling"],
    open_version: OpenVersion = published,
) -> list["Ruling"]:
    """Its `own` rulings, and those on its question among the ones `holding` where it was served.

    A copy is the same question as its original from the rekey that put it in the original's place.
    """
    if not holding:
        return list(own)
    rulings, own_ids = in_order([*own, *holding]), {ruling.pk for ruling in own}
    corrected = {r.pk: open_version(r.version_id).template_id for r in rulings if r.version_id}
    earlier = rekeys(ruling for ruling in rulings if ruling.made_at <= served.at)
    links = [(rekey.template_id, corrected[rekey.pk]) for rekey in earlier]
    family = family_of(served.version.template_id, links)
    live = {rekey.pk for rekey in rekeys(rulings)}
    found: dict[int, Ruling] = {}
    for ruling in rulings:
        if ruling.kind == Kind.TAKE_BACK:
            is_ours = not found.keys().isdisjoint(ruling.revokes)
        elif ruling.kind == Kind.REKEY and ruling.made_at <= served.at:
            is_ours = ruling.template_id in family
            is_ours &= not _is_outdated(ruling, served.version, earlier)
        else:
            is_ours = ruling.template_id in family
        if is_ours or ruling.pk in own_ids:
            found[ruling.pk] = ruling
            if ruling.pk in live:
                family.add(corrected[ruling.pk])
    return list(found.values())


def _is_outdated(rekey: "Ruling", version: Published, earlier: Sequence["Ruling"]) -> bool:
    """Whether it came before the served version was published or chosen, and so would undo it."""
    choices = (each for each in earlier if each.version_id == version.version_id)
    return rekey.made_at < version.published_at or any(
        rekey.made_at <= each.made_at for each in choices
    )
