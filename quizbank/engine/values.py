"""Every named value of one variant, worked out from its stored samples when first needed."""

from collections.abc import Callable
from typing import Any

from quizbank.engine.compiled import Passage
from quizbank.engine.expressions import Run
from quizbank.engine.faults import DrawError


class Values:
    """Shared by a variant and its parts. Marking a right answer evaluates nothing."""

    def __init__(self, work_out: Callable[[], dict[str, Any]]) -> None:
        self._work_out = work_out
        self._scope: dict[str, Any] | None = None
        self._rendered: dict[str, str] = {}

    @property
    def scope(self) -> dict[str, Any]:
        if self._scope is None:
            self._scope = self._work_out()
        return self._scope

    def inline(self, passage: Passage, run: Run | None = None) -> str:
        if passage.source not in self._rendered:
            scope = self.scope if passage.names else {}
            self._rendered[passage.source] = passage.html(scope, run, inline=True)
        return self._rendered[passage.source]

    def feedback(self, passage: Passage | None) -> str:
        """Feedback that cannot be rendered is left out, so that the answer is still marked."""
        try:
            return self.inline(passage) if passage else ""
        except DrawError:
            return ""
