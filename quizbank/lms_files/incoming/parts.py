"""Moodle's answers as the parts of a template. A part is the mapping that goes into its YAML."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from grading import Precision, exact, within
from grading.decimals import without_noise
from quizbank.engine.check.guessing import best_guess
from quizbank.engine.kinds.keyed import MAX_MISTAKES
from quizbank.engine.kinds.numeric import MAX_DIGITS
from quizbank.lms_files.incoming.dataset import Dataset
from quizbank.lms_files.incoming.findings import Losses, Unsuitable
from quizbank.lms_files.outgoing.items import brief, digits

ANYTHING = "*"
# A little under the publish check's third, since that is measured on a sample of draws.
_GUESSABLE = 0.29

Written = dict[str, Any]


@dataclass(frozen=True)
class MoodleAnswer:
    text: str  # an option's Markdown; or an expression, or ANYTHING
    percent: Fraction
    feedback: str
    tolerance: Fraction = Fraction(0)
    relative: bool = False


def option_part(
    answers: Sequence[MoodleAnswer], losses: Losses, *, several: bool, shuffle: bool
) -> Written:
    if several:
        losses.note("It is now marked all or nothing: some of the right options earn no marks.")
        right = [answer for answer in answers if answer.percent > 0]
    else:
        right = [answer for answer in answers if answer.percent >= 100]
        if len(right) > 1:
            losses.note("Several options earned full marks. Only the first of them is kept.")
            answers = [each for each in answers if each is right[0] or each.percent < 100]
        if any(0 < answer.percent < 100 for answer in answers):
            losses.note("An option that earned partial credit now earns nothing.")
        if any(answer.percent < 0 for answer in answers):
            losses.note("Negative marks were left out. Here they are a setting of the quiz.")
    if not right:
        raise Unsuitable("None of its options earns full marks.")
    options = [
        {"text": answer.text, "correct": "true" * (answer in right), "feedback": answer.feedback}
        for answer in answers
    ]
    kind = "multiple" if several else "choice"
    return {"kind": kind, "shuffle": "" if shuffle else "false", "options": options}


def number_part(answers: Sequence[MoodleAnswer], dataset: Dataset, losses: Losses) -> Written:
    """Rows on which the key has no value are taken out of `dataset`."""
    right = next((answer for answer in answers if answer.percent >= 100), None)
    if right is None or right.text == ANYTHING:
        raise Unsuitable("It has no number that earns full marks.")
    values = dataset.evaluate(right.text)
    computed = [value for value in values if value is not None]
    if not computed:
        raise Unsuitable("Its key cannot be worked out from the stored values.")
    if len(computed) < len(values):
        losses.note(
            f"Stored rows on which the key is undefined were left out: {values.count(None)}."
        )
        dataset.rows = [r for r, v in zip(dataset.rows, values, strict=True) if v is not None]

    precision, stated = _precision(right, computed, losses)
    keys = [precision.key_for(value) for value in computed]
    part: Written = {"answer": right.text, **stated}
    if dataset.names and _is_guessable(keys, precision):
        part["constant_because"] = "The values stored in Moodle give few different keys."
        losses.note("Its stored values give so few different keys that one could be guessed.")
    part["mistakes"] = _mistakes(answers, right, keys, precision, dataset, losses)
    return part


def _precision(
    right: MoodleAnswer, keys: list[int | float], losses: Losses
) -> tuple[Precision, dict[str, str]]:
    tolerance = abs(right.tolerance)
    sizes = {abs(exact(key)) for key in keys}
    if are_tiny := any(keys) and not any(sizes):  # `exact` takes those for noise around 0
        sizes = {abs(without_noise(float(key))) for key in keys}
    if right.relative and tolerance and len(sizes) > 1:
        # The nearest that accepts nothing which Moodle refused, and students are told of it.
        figures = min(max(math.ceil(1 - math.log10(tolerance) - 1e-9), 1), MAX_DIGITS)
        precision = Precision(significant=figures)
        losses.note(
            f"The relative tolerance of {brief(100 * tolerance)}% has no exact match. The answer "
            f"is now asked for {precision.wording}, and may be out by 1 in the last."
        )
        return precision, {"significant": str(figures)}
    if right.relative:
        tolerance *= max(sizes)
    if are_tiny and not tolerance:
        losses.note("Its key is tiny, so it is now asked for to six significant figures.")
        return Precision(significant=6), {"significant": "6"}
    if not tolerance and all(size.denominator == 1 for size in sizes):
        return Precision(decimals=0), {"decimals": "0"}
    return Precision(tolerance=tolerance), {"tolerance": digits(tolerance)}


def _is_guessable(keys: list[Fraction], precision: Precision) -> bool:
    margins = map(precision.tolerance_for, keys)
    boxes = [((float(k - m), float(k + m)),) for k, m in zip(keys, margins, strict=True)]
    return best_guess(list(boxes), _GUESSABLE).share > _GUESSABLE


def _mistakes(
    answers: Sequence[MoodleAnswer],
    right: MoodleAnswer,
    keys: list[Fraction],
    precision: Precision,
    dataset: Dataset,
    losses: Losses,
) -> list[Written]:
    def is_distinct(value: int | float | None, key: Fraction) -> bool:
        if value is None:
            return False
        number, margin = precision.key_for(value), precision.tolerance_for(key)
        rounded = Fraction(precision.write(number))
        return not within(number, key, margin) and not within(rounded, key, margin)

    if right.feedback:
        losses.note("Feedback on the right answer was left out.")
    mistakes: list[Written] = []
    for answer in answers:
        if answer is right:
            continue
        name = "Any other number" if answer.text == ANYTHING else f"The answer {answer.text}"
        if answer.percent > 0:
            losses.note(
                f"{name} earned {brief(answer.percent)}% in Moodle. Only the key does here."
            )
        if answer.text == ANYTHING:
            if answer.feedback:
                losses.note("Feedback for any other number was left out.")
        elif not any(map(is_distinct, dataset.evaluate(answer.text), keys)):
            losses.note(f"{name} cannot be told from the key, so it was left out.")
        elif answer.percent >= 100:
            continue  # its feedback would praise an answer that is now marked wrong
        elif answer.feedback and len(mistakes) == MAX_MISTAKES:
            losses.note(f"Only the first {MAX_MISTAKES} wrong answers keep their feedback.")
        elif answer.feedback:
            if answer.tolerance != right.tolerance:
                losses.note("Wrong answers with feedback are now matched at the key's precision.")
            mistakes.append(
                {
                    "name": f"wrong-answer-{len(mistakes) + 1}",
                    "value": answer.text,
                    "feedback": answer.feedback,
                    "may_coincide": "true" if dataset.names else "",
                }
            )
    return mistakes
