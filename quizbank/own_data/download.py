"""All that the site holds about one person, less what their instructors have not released."""

import json
from base64 import b64encode
from collections.abc import Iterator
from datetime import date, datetime
from fractions import Fraction

from django.db.models import Q

from grading.mastery import standing
from quizbank.accounts.models import User
from quizbank.answers.mastery import learner_of
from quizbank.answers.models import Mastery, ServedVariant
from quizbank.bank.models import Draft, Picture, Topic, Version
from quizbank.engine import DrawError
from quizbank.engine.preview import as_data
from quizbank.own_data import in_courses
from quizbank.own_data.in_courses import Record
from quizbank.quizzes.models import Attempt, Question
from quizbank.quizzes.releasing import answers_open_to
from quizbank.quizzes.settling import settle_student
from quizbank.quizzes.sheet import typed_in
from quizbank.site.batching import in_batches
from quizbank.today.models import Goal


def own_data(user: User, now: datetime) -> Iterator[bytes]:
    """One JSON object, a record at a time."""
    settle_student(user, now)
    account = {
        "name": user.name,
        "email": user.email,
        "email_proved": user.email_proved,
        "role": user.role,
        "promoted_by_a_course": user.promoted_by_a_course,
        "demoted": user.demoted,
        "joined_at": user.joined_at,
        "last_signed_in_at": user.last_login,
    }
    sections = {
        "sign_ins": user.identities.values("provider", "issuer", "subject", "joined_at"),
        **in_courses.sections(user),
        "mastery": _mastery(user, now),
        "attempts": (_attempt(a) for a in in_batches(user.attempts.select_related("quiz__course"))),
        "variants": _variants(user),
        "answers": _answers(user),
        "goal": Goal.objects.filter(student=user).values(
            "aim", "exam_on", "minutes", "time_zone", "start_with"
        ),
        "sessions": user.days.order_by("date").values("date", "tasks", "forecast_error"),
        "struggles": _struggles(user),
        "bookmarks": user.bookmarks.order_by("pk").values("title", "note", "made_at"),
        "reports": _reports(user),
        "topics": Topic.objects.filter(owner=user).values("title", "note"),
        "versions": _versions(user),
        "drafts": Draft.objects.filter(owner=user).values("source", "saved_at"),
        "pictures": (
            {"name": picture.name, "base64": b64encode(picture.data).decode()}
            for picture in Picture.objects.filter(owner=user).iterator(chunk_size=5)
        ),
    }
    yield f'{{\n"made_at": {_json(now)},\n"account": {_json(account)}'.encode()
    for name, records in sections.items():
        yield f',\n"{name}": ['.encode()
        for place, record in enumerate(records):
            yield f"{',' if place else ''}\n{_json(record)}".encode()
        yield b"]"
    yield b"\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, default=_plain)


def _plain(value: date | Fraction) -> str | float:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    return value.isoformat() if isinstance(value, date) else float(value)


def _struggles(user: User) -> Iterator[Record]:
    """The latest questions that they gave up on, or failed after help."""
    for mastery in Mastery.objects.filter(student=user):
        yield from ({"variant": row[0], "topic": row[1]} for row in mastery.struggles)


def _mastery(user: User, now: datetime) -> Iterator[Record]:
    learner = learner_of(user.pk)
    for slug, title in Topic.objects.values_list("slug", "title"):
        found = standing(learner, slug, now.timestamp())
        if found.answers:
            level = {"level": found.level.label, "score": found.score}
            yield {"topic": title, **level, "answers": found.answers, "right": found.right}


def _attempt(attempt: Attempt) -> Record:
    """What they typed is always theirs. Its marks wait for their release."""
    return {
        "title": attempt.title,
        "course": attempt.quiz.course.name if attempt.quiz else None,
        "number": attempt.number,
        "started_at": attempt.started_at,
        "seconds_queued": attempt.seconds_queued,
        "deadline": attempt.deadline,
        "ended_at": attempt.ended_at,
        "scores_released": attempt.scores_released,
        "score": attempt.score if attempt.scores_released else None,
        "out_of": attempt.out_of,
        "browsers": len(attempt.browsers),
        "times_left_the_page": attempt.times_left,
        "questions": [_question(attempt, question) for question in attempt.questions.all()],
        "late_saves": [
            {"question": late.number, "part": late.part, "typed": late.typed, "at": late.made_at}
            for late in attempt.late_saves.all()
        ],
    }


def _question(attempt: Attempt, question: Question) -> Record:
    entry = attempt.sheet[question.position]
    return {
        "number": question.number,
        "variant": question.variant_id,
        "typed": typed_in(entry),
        "marked_for_review": entry["flag"][0],
        "seconds": entry["seconds"],
        "score": question.score if attempt.scores_released else None,
        "out_of": question.marks,
    }


def _variants(user: User) -> Iterator[Record]:
    """The questions as they were asked, never with their keys."""
    shown = Q(in_quiz=False) | Q(question__attempt__scores_released=True)
    for served in in_batches(user.variants.filter(shown)):
        yield {
            "variant": served.pk,
            "topic": served.published.topic.title,
            "served_at": served.served_at,
            "hints_taken": served.hints_taken,
            **_wording(served),
        }


def _wording(served: ServedVariant) -> Record:
    try:
        return as_data(served.as_served(), blind=True)
    except DrawError:
        return {"question": None}


def _answers(user: User) -> Iterator[Record]:
    fields = ["variant", "part", "try_number", "typed", "answered_at", "status", "diagnosis"]
    for _, *values in in_batches(answers_open_to(user).values_list("pk", *fields)):
        yield dict(zip(fields, values, strict=True))


def _reports(user: User) -> Iterator[Record]:
    replies = dict(user.reports.with_open_replies().values_list("pk", "reply"))
    for report in user.reports.order_by("pk"):
        sent = {"variant": report.variant_id, "message": report.message, "sent_at": report.sent_at}
        yield sent | {"reply": replies.get(report.pk)}


def _versions(user: User) -> Iterator[Record]:
    for version in in_batches(Version.objects.filter(template__owner=user, author=user)):
        yield {"number": version.number, "at": version.published_at, "source": version.source}
