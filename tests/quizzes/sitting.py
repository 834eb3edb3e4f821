"""Making a quiz and sitting it, with answers worked out from the drawn numbers."""

from datetime import UTC, datetime, timedelta
from random import Random

from quizbank.quizzes.models import Item, Quiz
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.sheet import Change, stamp_of
from quizbank.quizzes.starting import start

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def at(minutes=0, seconds=0):
    return NOON + timedelta(minutes=minutes, seconds=seconds)


def make_quiz(course, templates, marks=2, **settings):
    """A published quiz of these templates in this order, lasting 30 minutes."""
    settings = {"title": "Week 3", "published": True, "shuffled": False, "minutes": 30} | settings
    quiz = Quiz.objects.create(course=course, **settings)
    for position, template in enumerate(templates):
        Item.objects.create(quiz=quiz, position=position, template=template, marks=marks)
    return quiz


def right_answers(question):
    """For the templates of `small_bank`."""
    variant = question.variant.reopen()
    if variant.template.id == "pick":
        even = next(o for o in variant.parts[0].options if int(o.text) % 2 == 0)
        return {"even": even.letter}
    a, b = variant.values["a"], variant.values["b"]
    keys = {"product": a * b, "total": a + b, "triple": 3 * (a + b)}
    return {part.name: str(keys[part.name]) for part in variant.parts}


def wrong_answers(question):
    return {
        part: ("B" if typed == "A" else "A") if part == "even" else "7"
        for part, typed in right_answers(question).items()
    }


def change(position, when, **typed):
    answers = {part: (text, stamp_of(when)) for part, text in typed.items()}
    return Change(position=position, answers=answers)


def sit(quiz, student, right=(), wrong=(), now=NOON, submit=True):
    """Start, answer the questions at these positions, and hand in."""
    attempt = start(quiz, student, now, Random(student.pk))
    questions = questions_of(attempt)
    changes = [change(place, now, **right_answers(questions[place])) for place in right]
    changes += [change(place, now, **wrong_answers(questions[place])) for place in wrong]
    save(attempt, changes, now, submit)
    return settle(attempt, now)
