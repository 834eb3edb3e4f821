"""A template and the copy that corrected it are one question, for which the copy stands."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StandIns:
    by_replaced: Mapping[str, int]  # ids of templates, as JSON holds them

    def of(self, template_id: int) -> int:
        return self.by_replaced.get(str(template_id), template_id)

    def family_of(self, template_id: int) -> frozenset[int]:
        """Every template that counts as this question."""
        head = self.of(template_id)
        return frozenset(
            {head, *(int(old) for old, new in self.by_replaced.items() if new == head)}
        )

    def after(self, faulty_id: int, corrected_id: int) -> "StandIns":
        family = self.family_of(faulty_id) | self.family_of(corrected_id)
        links = {**self.by_replaced, **dict.fromkeys(map(str, sorted(family)), corrected_id)}
        del links[str(corrected_id)]
        return StandIns(links)
