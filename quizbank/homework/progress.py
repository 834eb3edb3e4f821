"""How far a class has got with one homework."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from quizbank.courses.dates import dates_by_student
from quizbank.homework.listing import Assigned
from quizbank.homework.models import Task
from quizbank.homework.scoring import Worksheet, earned_in


@dataclass(frozen=True, slots=True)
class ClassProgress:
    sheet: Worksheet
    by_student: Mapping[int, Assigned]

    @classmethod
    def of(cls, sheet: Worksheet, student_ids: Collection[int], now: datetime) -> "ClassProgress":
        homework = sheet.homework
        dates, earned = dates_by_student(homework, student_ids), earned_in([sheet], student_ids)
        return cls(
            sheet,
            {
                pk: Assigned(sheet, dates[pk], earned.get((homework.pk, pk)), now)
                for pk in student_ids
            },
        )

    def groups(self) -> dict[str, set[int]]:
        """Everyone is in just one of the first three."""
        groups: dict[str, set[int]] = {
            name: set() for name in ("not_started", "working", "finished", "late")
        }
        for pk, own in self.by_student.items():
            started = "finished" if own.is_complete else "working"
            groups["not_started" if own.earned is None else started].add(pk)
            if own.result.late:
                groups["late"].add(pk)
        return groups

    def by_task(self) -> list[tuple[Task, int]]:
        """How many students have done all of each task, in time or not."""
        finished: Counter[Task] = Counter()
        for own in self.by_student.values():
            right = Counter(self.sheet.task_at[place] for place in own.earned or ())
            finished.update(task for task, count in right.items() if count == task.count)
        return [(task, finished[task]) for task in self.sheet.tasks]
