"""What the benchmarks' students type, and whether the site's verdict on it is right."""

import json
import re
from collections.abc import Mapping
from random import Random
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_VERDICT = re.compile(r'id="part-(\w+)-verdict"[^>]*>\s*<strong>([^<]+)\.</strong>')


def variant_served(variant_id: int) -> Any:
    """For the keys, which a real student would work out. The ORM would cost more than the rest."""
    from quizbank import engine
    from quizbank.bank.versions import published

    with connection.cursor() as cursor:
        served = "SELECT version_id, record FROM answers_servedvariant WHERE id = %s"
        cursor.execute(served, [variant_id])
        version_id, record = cursor.fetchone()
    return engine.reopen(published(version_id).template, json.loads(record))


def wrong_answer(part: Any) -> str:
    """One that can be read, and is wrong by its making: the grader is not asked."""
    key = part.right_answer
    if part.options:
        wrong = [option.letter for option in part.options if not option.correct]
        return str(wrong[0] if wrong else part.options[0].letter)
    match part.kind:
        case "formula":
            return f"2*({key}) + 17"
        case "text":
            return "something else"
        case "match":
            letters = re.findall("[A-Z]", key)
            return "".join(f"{n}{side}" for n, side in enumerate(letters[1:] + letters[:1], 1))
        case "vector" if part.template.up_to_scale:
            first, second, *rest = map(float, part.key_numbers)
            at_right_angles = [-second, first] if first or second else [1, 0]
            return str([round(each, 6) for each in at_right_angles] + [0] * len(rest))
    # In a vector the two ends move differently, since some keys hold in any order.
    shifts = iter(range(17, 10_000, 29))
    return _NUMBER.sub(lambda found: _moved(found[0], next(shifts)), key)


def _moved(number: str, shift: int) -> str:
    whole, point, decimals = number.lstrip("-").partition(".")
    return f"{3 * int(whole) + shift}{point}{decimals}"


def practice_answers(variant: Any, rng: Random) -> tuple[dict[str, str], dict[str, str]]:
    """A form that is wrong in one part for half of all questions, and the verdicts that are due."""
    wrong = rng.choice(variant.parts) if rng.random() < 0.5 else None
    form = {
        f"part-{part.name}": wrong_answer(part) if part is wrong else part.right_answer
        for part in variant.parts
    }
    return form, {part.name: "Incorrect" if part is wrong else "Correct" for part in variant.parts}


def has_verdicts(page: str, due: Mapping[str, str]) -> bool:
    return dict(_VERDICT.findall(page)) == due


@transaction.atomic
def give_history(user: Any, answers: int) -> None:
    """Answer questions from the whole bank, as months of practice would."""
    from quizbank.answers.models import ServedVariant
    from quizbank.answers.serving import draw_variant
    from quizbank.bank.catalogue import catalogue_for
    from quizbank.bank.versions import published
    from quizbank.practice.question import Question

    rng, entries = Random(user.pk), list(catalogue_for(None).entries.values())
    while answers > 0:
        version, now = published(rng.choice(entries).version_id), timezone.now()
        variant = draw_variant(version, rng)
        served = ServedVariant.objects.create(
            student=user, version_id=version.version_id, record=variant.record(), served_at=now
        )
        Question.load(served).check({part.name: part.right_answer for part in variant.parts}, now)
        answers -= len(variant.parts)
