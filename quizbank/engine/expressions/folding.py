"""Working out only once what is the same on every draw, such as a pool of values to choose from."""

from typing import TYPE_CHECKING, Any

from .meter import Run
from .values import weigh

if TYPE_CHECKING:
    from .compiler import Code, Scope

MOST_ITEMS_KEPT = 2_000


def once(code: "Code") -> "Code":
    """Later runs are charged what the first was, so the limits never depend on what came before."""
    kept: tuple[Any, int] | None = None

    def remembered(scope: "Scope", run: Run) -> Any:
        nonlocal kept
        if kept:
            run.charge(kept[1])
            return kept[0]
        before = run.steps
        value = code(scope, run)
        if weigh(value) <= MOST_ITEMS_KEPT:
            kept = value, run.steps - before
        return value

    return remembered
