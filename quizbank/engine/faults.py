"""What can go wrong with a template, each tied to a line of its source."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from quizbank.engine.written import written

_MOST_VALUES_TOLD = 8
_LONGEST_VALUE_TOLD = 60


@dataclass(frozen=True)
class Fault:
    """One thing for the author to mend. `seed` opens a draw that shows it."""

    line: int
    message: str
    seed: int | None = None
    key: str = ""  # the key that is missing, or that does not belong here
    of_layout: bool = False  # the lines do not fit together as the format wants
    stops_loading: bool = True  # if not, only the publish check minds it

    def __str__(self) -> str:
        return self.message if self.seed is None else f"{self.message} (seed {self.seed})"

    def in_file(self, path: object) -> str:
        """One line, in the form that editors and CI logs link from."""
        return " ".join(f"{path}:{self.line}: {self}".splitlines())


class TemplateError(Exception):
    """The source is not a template; `faults` lists every reason, in line order."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(sorted(dict.fromkeys(faults), key=lambda fault: fault.line))
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(f"line {fault.line}: {fault}" for fault in self.faults)


class DrawError(Exception):
    """A variant could not be drawn, rederived or rendered."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.values: Mapping[str, Any] = {}  # those that had been worked out when it failed

    def fault(self, seed: int) -> Fault:
        """What to tell the author: the failure, and the numbers that it happened on."""
        told = [
            f"{name} = {written(value, _LONGEST_VALUE_TOLD)}"
            for name, value in list(self.values.items())[:_MOST_VALUES_TOLD]
        ]
        numbers = f" This draw has {', '.join(told)}." if told else ""
        return Fault(self.line, self.message + numbers, seed)


class OverBudgetError(DrawError):
    """The work limit is spent, so trying other numbers is no remedy."""


@dataclass(frozen=True)
class Rejection:
    """A sound reason to put a draw aside and take another, such as an unmet condition."""

    line: int
    reason: str
    remedy: str
    misleads: bool = True  # if not, the draw only tells less, and a step can put up with it
