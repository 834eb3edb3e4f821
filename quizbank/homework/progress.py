"""How far a class has got with one homework."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from quizbank.courses.dates import dates_by_student
from quizbank.homework.listing import Assigned
from quizbank.homework.models import Solved, Task
from quizbank.homework.scoring import Worksheet, earned_in


@dataclass(frozen=True, slots=True)
class ClassProgress:
    sheet: Worksheet
    by_student: Mapping[int, Assigned]
    started: Collection[int]  # marks given to all are no start

    @classmethod
    def of(cls, sheet: Worksheet, student_ids: Collection[int], now: datetime) -> "ClassProgress":
        homework = sheet.homework
        dates, earned = dates_by_student(homework, student_ids), earned_in([sheet], student_ids)
        answered = set(Solved.objects.filter(homework=homework).values_list("student", flat=True))
        return cls(
            sheet,
            {
                pk: Assigned(sheet, dates[pk], earned.get((homework.pk, pk)), now)
                for pk in student_ids
            },
            answered | {pk for (_, pk), own in earned.items() if own != sheet.given},
        )

    def groups(self) -> dict[str, set[int]]:
        """Everyone is in just one of the first three."""
        groups: dict[str, set[int]] = {
            name: set() for name in ("not_started", "working", "finished", "late")
        }
        for pk, own in self.by_student.items():
            unfinished = "working" if pk in self.started else "not_started"
            groups["finished" if own.earned and own.is_complete else unfinished].add(pk)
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
