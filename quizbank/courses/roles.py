"""The roles in a course, and what each may do."""

from enum import StrEnum

from django.db import models


class CourseRole(models.TextChoices):
    STUDENT = "student"
    ASSISTANT = "assistant"
    INSTRUCTOR = "instructor"
    OWNER = "owner"


class Can(StrEnum):
    VIEW = "view"  # lists, the monitor, dashboards, the gradebook and its exports
    ASSIST = "assist"  # give more time or other dates, answer reports, write to students
    SEE_KEYS = "see_keys"  # open, print, export or copy questions that nobody has been served
    EDIT = "edit"  # settings, staff, the roster, the schedule, assignments and marks
    ARCHIVE = "archive"
    HAND_OVER = "hand_over"


INSTRUCTING = (CourseRole.INSTRUCTOR, CourseRole.OWNER)
GRANTED: dict[str, frozenset[Can]] = {
    CourseRole.STUDENT: frozenset(),
    CourseRole.ASSISTANT: frozenset({Can.VIEW, Can.ASSIST}),
    CourseRole.INSTRUCTOR: frozenset(Can) - {Can.HAND_OVER},
    CourseRole.OWNER: frozenset(Can),
}
WHILE_ARCHIVED = frozenset({Can.VIEW, Can.SEE_KEYS, Can.ARCHIVE})
