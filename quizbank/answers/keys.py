"""What a variant is marked by: the keys that it was served with, as each ruling changes them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from quizbank import engine
from quizbank.answers.rulings import Kind, OpenVersion, Served, in_force
from quizbank.answers.worth import Status
from quizbank.bank.versions import Published, published
from quizbank.engine.drawn_lists import with_corrected_facts

if TYPE_CHECKING:
    from quizbank.answers.models import Ruling


@dataclass(frozen=True, slots=True)
class Keys:
    version: Published
    variant: engine.Variant
    awarded: frozenset[str] = frozenset()  # the parts whose marks were given to all
    set_mark: Fraction | None = None
    carried: "Ruling | None" = None  # it holds until a further ruling changes the keys
    leniencies: tuple["Ruling", ...] = ()  # wider ranges and further spellings outlast a rekey
    applied: tuple["Ruling", ...] = ()  # the rulings that changed something here
    obstacles: tuple[tuple["Ruling", str], ...] = ()  # the rekeys that could not be done, and why

    def status_of(self, mark: engine.Mark) -> str:
        return Status.AWARDED.value if mark.part in self.awarded else mark.status

    def was_changed_by(self, ruling: "Ruling") -> bool:
        return any(each is ruling for each in self.applied)

    def under(self, ruling: "Ruling", open_version: OpenVersion = published) -> "Keys":
        try:
            keys = self._changed_by(ruling, open_version)
        except engine.DrawError as error:
            return replace(self, obstacles=(*self.obstacles, (ruling, error.message)))
        is_lenient = ruling.kind in (Kind.WIDEN, Kind.ACCEPT)
        leniencies = (*self.leniencies, ruling) if is_lenient else self.leniencies
        if keys is None:
            return replace(self, leniencies=leniencies)
        carried = keys.carried if ruling.kind in (Kind.CARRY, Kind.SET_MARK) else None
        return replace(
            keys, carried=carried, leniencies=leniencies, applied=(*self.applied, ruling)
        )

    def _changed_by(self, ruling: "Ruling", open_version: OpenVersion) -> "Keys | None":
        match ruling.kind:
            case Kind.REKEY if ruling.version_id and ruling.version_id != self.version.version_id:
                return self._rekeyed(open_version(ruling.version_id))
            case Kind.WIDEN | Kind.ACCEPT:
                variant = _more_lenient(self.variant, ruling)
                if variant.record() != self.variant.record():
                    return replace(self, variant=variant)
            case Kind.AWARD:
                parts = {part.name for part in self.variant.parts if ruling.part in ("", part.name)}
                if not parts <= self.awarded:
                    return replace(self, awarded=self.awarded | parts)
            case Kind.SET_MARK if ruling.marks != self.set_mark:
                return replace(self, set_mark=ruling.marks)
            case Kind.UNKEEP if any(each.never_lower for each in self.applied):
                return self
            case Kind.CARRY:
                return replace(self, carried=ruling)
            case Kind.UNCARRY | Kind.TAKE_BACK if self.carried:
                return self
        return None

    def _rekeyed(self, version: Published) -> "Keys":
        record = with_corrected_facts(self.variant, version.template)
        # The publish check may never have met these numbers.
        variant = showable(engine.rederive(version.template, record))
        for ruling in self.leniencies:
            variant = _more_lenient(variant, ruling)
        return replace(self, version=version, variant=variant)


def keys_of(served: Served, rulings: Iterable["Ruling"]) -> Keys:
    keys = Keys(served.version, served.variant)
    for ruling in in_force(rulings):
        keys = keys.under(ruling)
    return keys


def _more_lenient(variant: engine.Variant, ruling: "Ruling") -> engine.Variant:
    part = next((part for part in variant.parts if part.name == ruling.part), None)
    if part and part.template.has_range and ruling.tolerance:
        return variant.widened(part.name, ruling.tolerance)
    if part and part.template.takes_spellings and ruling.spelling:
        has_that_key = not ruling.spelling_of or part.judge(ruling.spelling_of).status == "correct"
        return variant.accepting(part.name, ruling.spelling) if has_that_key else variant
    return variant


def showable(variant: engine.Variant) -> engine.Variant:
    """Raise `DrawError` now, before it is stored, if it cannot be shown. It keeps the HTML."""
    variant.question()
    for part in variant.parts:
        _ = part.shown_texts
    return variant
