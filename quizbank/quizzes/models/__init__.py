from quizbank.quizzes.models.ahead import MarksAhead, ReadyPaper
from quizbank.quizzes.models.attempt import GRACE, Attempt, AttemptQuerySet
from quizbank.quizzes.models.question import MARKING_TEMPLATE, LateSave, Question
from quizbank.quizzes.models.quiz import (
    MOST_QUESTIONS,
    Counting,
    Item,
    Quiz,
    QuizDates,
    Release,
    Scheme,
)

__all__ = [
    "GRACE",
    "MARKING_TEMPLATE",
    "MOST_QUESTIONS",
    "Attempt",
    "AttemptQuerySet",
    "Counting",
    "Item",
    "LateSave",
    "MarksAhead",
    "Question",
    "Quiz",
    "QuizDates",
    "ReadyPaper",
    "Release",
    "Scheme",
]
