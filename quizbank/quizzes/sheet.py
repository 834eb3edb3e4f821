"""An attempt's answer sheet, and how changes from any number of browsers merge into it.

The sheet is a list with an entry for each question:

    {"answers": {part: [typed, stamp]}, "flag": [marked for review, stamp],
     "visited": bool, "seconds": int}

A stamp says when a change was made, in milliseconds on the *server's* clock, which the page
follows. The later stamp wins, and `visited` and `seconds` only grow, so changes may arrive twice
or in any order. static/js/quiz/sheet.js merges by the same rules.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from quizbank.quizzes.models import MOST_QUESTIONS, LateSave

LONGEST_ANSWER = 2000
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)

Sheet = list[dict[str, Any]]
Stamp = Annotated[int, Field(ge=0, lt=10**14)]
Typed = Annotated[
    str, Field(max_length=LONGEST_ANSWER), AfterValidator(lambda text: text.replace("\0", ""))
]


class Change(BaseModel):
    """What is new about one question."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    position: int = Field(ge=0, lt=MOST_QUESTIONS)
    answers: dict[str, tuple[Typed, Stamp]] = {}
    flag: tuple[bool, Stamp] = (False, 0)
    visited: bool = True
    seconds: int = Field(default=0, ge=0, lt=10**8)

    @property
    def latest_stamp(self) -> int:
        return max([self.flag[1], *(stamp for _, stamp in self.answers.values())])

    def fits(self, sheet: Sheet) -> bool:
        return (
            self.position < len(sheet)
            and self.answers.keys() <= sheet[self.position]["answers"].keys()
        )


def stamp_of(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def moment_of(stamp: int) -> datetime:
    return EPOCH + stamp * MILLISECOND


def blank_entry(parts: Iterable[str]) -> dict[str, Any]:
    answers = {name: ["", 0] for name in parts}
    return {"answers": answers, "flag": [False, 0], "visited": False, "seconds": 0}


def merged(sheet: Sheet, changes: Iterable[Change]) -> Sheet:
    sheet = list(sheet)
    for change in changes:
        entry = sheet[change.position]
        sheet[change.position] = {
            "answers": {
                name: _later(held, change.answers.get(name, held))
                for name, held in entry["answers"].items()
            },
            "flag": _later(entry["flag"], change.flag),
            "visited": entry["visited"] or change.visited,
            "seconds": max(entry["seconds"], change.seconds),
        }
    return sheet


def _later(held: Any, offered: Any) -> list[Any]:
    return list(offered if offered[1] > held[1] else held)


def is_overtaken(late: LateSave, sheet: Sheet) -> bool:
    """By a later answer, so that accepting it would change nothing."""
    return bool(sheet[late.position]["answers"][late.part][1] > stamp_of(late.made_at))


def typed_in(entry: dict[str, Any]) -> dict[str, str]:
    return {name: typed.strip() for name, (typed, _) in entry["answers"].items()}


def is_answered(entry: dict[str, Any]) -> bool:
    """Whether there is something in at least one of its parts."""
    return any(typed_in(entry).values())


def answered_count(sheet: Sheet) -> int:
    return sum(map(is_answered, sheet))
