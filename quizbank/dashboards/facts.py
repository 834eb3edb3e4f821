"""First tries as columns of whole numbers, which numpy filters and totals in milliseconds."""

import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from quizbank.answers.worth import RIGHT as RIGHT_STATUSES

CELL = np.dtype("<u4")
FULL_SCORE = 100_000  # mastery is stored to five places
# The quiz column has a quiz's id, or minus a homework's. A student's own quizzes are practice.
PRACTICE = 0
WRONG, RIGHT = 0, 1  # in the outcome column, where anything higher is a named mistake
ROWS_A_RUN = 2**15


class Column(IntEnum):
    ID = 0
    ANSWERED_AT = 1  # Unix seconds
    QUIZ = 2
    TOPIC = 3
    TEMPLATE = 4
    OUTCOME = 5
    STEP = 6  # 0 unless the answer has been taken into mastery
    EFFECTIVE_AT = 7  # this and the score are 0 unless it was evidence there, which a blank is not
    SCORE = 8


def outcome_of(status: str, diagnosis: str) -> int:
    """A mistake's number need only be distinct within its template."""
    if status in RIGHT_STATUSES:
        return RIGHT
    return max(zlib.crc32(diagnosis.encode()), RIGHT + 1) if diagnosis else WRONG


def homework_cell(homework_id: int) -> int:
    """Minus the id, as an unsigned cell holds it."""
    return -homework_id % 2 ** (8 * CELL.itemsize)


def unpack(packed: bytes | memoryview) -> NDArray:
    return np.frombuffer(packed, CELL).reshape(len(Column), -1)


@dataclass(frozen=True, eq=False)
class Facts:
    """The answers of a list of students. Filtering copies no column until it is asked for."""

    students: int
    _columns: NDArray
    _owners: NDArray
    _kept: NDArray | slice

    @classmethod
    def of(cls, students: int, digests: Iterable[tuple[int, bytes]], size: int) -> "Facts":
        """From each student's place in the list and their digest: `size` bytes in all.

        Each is copied as it arrives, so that a class's answers are in memory only once.
        """
        columns = np.empty((len(Column), size // len(Column) // CELL.itemsize), CELL)
        owners = np.empty(columns.shape[1], np.intp)
        end = 0
        for place, packed in digests:
            block = unpack(packed)
            start, end = end, end + block.shape[1]
            columns[:, start:end], owners[start:end] = block, place
        return cls(students, columns, owners, slice(None))

    def __len__(self) -> int:
        return len(self._owners if isinstance(self._kept, slice) else self._kept)

    def __getitem__(self, column: Column) -> NDArray:
        return self._columns[column][self._kept]

    @property
    def student(self) -> NDArray:
        """For each answer, its student's place in the list."""
        return self._owners[self._kept]

    def where(self, wanted: NDArray) -> "Facts":
        if wanted.all():
            return self
        kept = np.flatnonzero(wanted) if isinstance(self._kept, slice) else self._kept[wanted]
        return Facts(self.students, self._columns, self._owners, kept)

    def having(self, column: Column, value: int) -> "Facts":
        return self.where(self[column] == value)

    def among(self, column: Column, values: Collection[int]) -> "Facts":
        """For ids, which are small enough to index a table."""
        below = min(values, default=0) - 1
        wanted = np.zeros(max(values, default=0) - below + 2, bool)
        wanted[[value - below for value in values]] = True
        return self.where(wanted.take(self[column].view("<i4") - below, mode="clip"))

    def latest_first(self) -> NDArray:
        """The ids. Sorting one number that holds both time and id is far quicker than `lexsort`."""
        keys = self[Column.ANSWERED_AT].astype(np.uint64)
        keys <<= 32
        keys |= self[Column.ID]
        keys.sort()
        return keys[::-1].astype(np.uint32)

    def runs(self) -> Iterator["Facts"]:
        """In pieces that fit the processor's cache, on which arithmetic is twice as fast."""
        for start in range(0, len(self), ROWS_A_RUN):
            run = slice(start, start + ROWS_A_RUN)
            if isinstance(self._kept, slice):
                yield Facts(self.students, self._columns[:, run], self._owners[run], self._kept)
            else:
                yield Facts(self.students, self._columns, self._owners, self._kept[run])
