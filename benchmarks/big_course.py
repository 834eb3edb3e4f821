"""A large course for timing pages: a term is simulated for 50 students, and then copied in SQL."""

from random import Random
from typing import Any

SIMULATED = 50
ANSWERS_A_STUDENT = 800  # their homework brings it to over 1,000
QUIZZES, HOMEWORKS = 10, 20


def simulate() -> Any:
    """Through the real grader and mastery model."""
    from django.utils import timezone

    from quizbank.accounts.models import Role, User
    from quizbank.demo.term import simulate_term

    owner = User.objects.create(name="Instructor", email="i@example.org", role=Role.INSTRUCTOR)
    answers, work = SIMULATED * ANSWERS_A_STUDENT, {"quizzes": QUIZZES, "homeworks": HOMEWORKS}
    return simulate_term(owner, SIMULATED, answers, timezone.now(), Random(1), a_pool=4, **work)


def copy_class(copies: int) -> None:
    """Add copies of every student and all of their work, interleaved as a real log would be."""
    from quizbank.accounts.models import User
    from quizbank.answers.models import Answer, Mastery, ServedVariant
    from quizbank.courses.models import Membership, RosterLine
    from quizbank.homework.models import Milestone, Solved
    from quizbank.quizzes.models import Attempt, Question

    people = dict.fromkeys([User, Membership], "WHERE role = 'student'")
    work = [RosterLine, Mastery, ServedVariant, Attempt, Question, Answer, Solved, Milestone]
    _copy(people | dict.fromkeys(work, ""), copies)


def copy_quizzes(copies: int) -> None:
    """Add copies of every quiz with its attempts and scores, but not of their answers."""
    from quizbank.quizzes.models import Attempt, Item, Quiz

    _copy(dict.fromkeys([Quiz, Item, Attempt], ""), copies)


def _copy(conditions: dict[Any, str], copies: int) -> None:
    from django.db import connection, transaction
    from django.db.models import Max

    last = {model: model.objects.aggregate(n=Max("pk", default=0))["n"] for model in conditions}

    def copied(field: Any) -> str:
        column, target = f'"{field.column}"', field.related_model or field.model
        if (field.primary_key or field.is_relation) and target in last:
            return f"{last[target]} + {column} * {copies} + copy"
        if field.name == "email":
            return f"copy || {column}"
        return f"{column} || '-' || copy" if field.name in ("name", "roll_number") else column

    numbers = " UNION ALL ".join(f"SELECT {copy} AS copy" for copy in range(copies))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -500000")
        for model, condition in conditions.items():
            fields, table = model._meta.concrete_fields, model._meta.db_table
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {', '.join(map(copied, fields))} "
                f"FROM {table} CROSS JOIN ({numbers}) {condition}"
            )
