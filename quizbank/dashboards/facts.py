"""First tries as columns of whole numbers, which numpy filters and totals in milliseconds."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from quizbank.quizzes.scoring import RIGHT as RIGHT_STATUSES

CELL = np.dtype("<u4")
FULL_SCORE = 100_000  # mastery is stored to five places
PRACTICE = 0  # in the quiz column; a student's own timed quizzes are practice too
WRONG, RIGHT = 0, 1  # in the outcome column, where anything higher is a named mistake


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


def unpack(packed: bytes | memoryview) -> NDArray:
    return np.frombuffer(packed, CELL).reshape(len(Column), -1)


def pack(columns: NDArray) -> bytes:
    """In the order in which the answers took effect, so that a later row has the later score."""
    return columns[:, np.lexsort((columns[Column.ID], columns[Column.STEP]))].tobytes()


@dataclass(frozen=True, eq=False)
class Facts:
    """The answers of a list of students. Filtering copies no column until it is asked for."""

    students: int
    _columns: NDArray
    _owners: NDArray
    _kept: NDArray | slice

    @classmethod
    def of(cls, digests: Sequence[bytes | memoryview]) -> "Facts":
        blocks = [unpack(digest) for digest in digests]
        owners = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
        return cls(len(blocks), np.hstack([unpack(b""), *blocks]), owners, slice(None))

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
