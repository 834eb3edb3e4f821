"""What answers earn, in exact fractions, and which attempt counts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from grading.choices import gate_penalty
from quizbank import engine
from quizbank.answers.models import Answer, Status
from quizbank.quizzes.models import Attempt, Counting, Question, Scheme

RIGHT = (Status.CORRECT, Status.FOLLOW_THROUGH, Status.AWARDED)


def weights_of(variant: engine.Variant) -> dict[str, list[Any]]:
    """What `Question.parts` holds."""
    return {part.name: [str(part.marks), part.exam_type == "MCQ"] for part in variant.parts}


def part_marks(question: Question) -> dict[str, Fraction]:
    """The question's marks, shared among its parts as the template weighs them."""
    weights = {name: Fraction(weight) for name, (weight, _) in question.parts.items()}
    scale = question.marks / sum(weights.values())
    return {name: weight * scale for name, weight in weights.items()}


def part_scores(
    question: Question, statuses: Mapping[str, str], scheme: str
) -> dict[str, Fraction]:
    """What each part earns, given each part's status."""
    all_right = all(statuses[name] in RIGHT for name in question.parts)
    scores = {}
    for name, marks in part_marks(question).items():
        single_choice = question.parts[name][1]
        if statuses[name] in RIGHT and (all_right or scheme != Scheme.WHOLE):
            scores[name] = marks
        elif statuses[name] == Status.INCORRECT and single_choice and scheme == Scheme.NEGATIVE:
            scores[name] = -gate_penalty(marks)
        else:
            scores[name] = Fraction(0)
    return scores


def question_score(question: Question, statuses: Mapping[str, str], scheme: str) -> Fraction:
    if question.override is not None:
        return question.override
    return earned(question, statuses, scheme, question.floor)


def earned(
    question: Question, statuses: Mapping[str, str], scheme: str, floor: Fraction | None
) -> Fraction:
    total = sum(part_scores(question, statuses, scheme).values(), Fraction())
    return total if floor is None else max(total, floor)


def logged_statuses(attempt_ids: Collection[int]) -> dict[int, dict[str, str]]:
    """By variant, the status that the log now holds for each part."""
    answers = Answer.objects.current().filter(variant__question__attempt__in=attempt_ids)
    statuses: dict[int, dict[str, str]] = defaultdict(dict)
    for variant_id, part, status in answers.values_list("variant", "part", "status"):
        statuses[variant_id][part] = status
    return statuses


def store_scores(questions: Sequence[Question]) -> None:
    """One statement, where `bulk_update` would build a CASE for every row."""
    Question.objects.bulk_create(
        questions, update_conflicts=True, unique_fields=["id"], update_fields=["score", "seconds"]
    )


def counted_attempt(attempts: Iterable[Attempt], counting: str) -> Attempt | None:
    """Of one student's attempts at one quiz, the graded one that counts.

    For a student's own page, pass only those whose scores are released.
    """
    graded = sorted((a for a in attempts if a.score is not None), key=lambda a: a.number)
    if counting == Counting.FIRST:  # none while the first is reopened
        graded = [attempt for attempt in graded if attempt.number == 1]
    if not graded:
        return None
    if counting == Counting.BEST:
        return max(graded, key=lambda attempt: attempt.share or 0)
    return graded[-1]
