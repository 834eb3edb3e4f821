"""The CPU time of a student's pages with 10,000 past answers, beside the same with 100.

The first 100 answers go through the real views, and the rest are copies, spread over a year. Each
figure is a median, through all the middleware. Last, a mock is started on a bank of 1,531
questions.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from random import Random
from statistics import median
from typing import Any

from benchmarks import harness

FEW, MANY = 100, 10_000
LARGE_BANK = 1531
FETCHES = 15
PAGES = {
    "today": "/today/",
    "search": "/search/?q=svm+margin",
    "search_for_a_common_word": "/search/?q=which",
    "plan": "/today/plan/",
    "topics": "/topics/",
    "topic": "/topics/entropy/",
    "formulas": "/formulas/",
    "wrong_past_questions": "/practice/history/?wrong=1",
    "progress": "/progress/",
}


def cpu_ms(send: Callable[[], Any], status: int = 200) -> float:
    started = time.process_time()
    if (found := send().status_code) != status:
        raise RuntimeError(f"expected status {status}, not {found}")
    return 1000 * (time.process_time() - started)


def practise(client: Any, rng: Random) -> None:
    from quizbank.answers.models import Answer, ServedVariant

    while Answer.objects.count() < FEW:
        url = client.post("/practice/next").url
        parts = ServedVariant.objects.latest("pk").reopen().parts
        knows = rng.random() < 0.7
        slips = {part.name: "7" for part in parts if part.kind == "number" and not knows}
        client.post(url, {f"part-{p.name}": slips.get(p.name, p.right_answer) for p in parts})


def copy_answers() -> None:
    from quizbank.answers.models import Answer, ServedVariant

    variants, answers = ServedVariant.objects.in_bulk(), list(Answer.objects.all())
    owners = [answer.variant_id for answer in answers]
    for _ in range(MANY // FEW - 1):
        for row in [*variants.values(), *answers]:
            row.pk = None
        ServedVariant.objects.bulk_create(variants.values())
        for answer, owner in zip(answers, owners, strict=True):
            answer.variant = variants[owner]
            answer.answered_at -= timedelta(days=365) * FEW / MANY
        Answer.objects.bulk_create(answers)


def grow_the_bank() -> None:
    from itertools import cycle, islice

    from quizbank.bank.models import Template
    from quizbank.bank.versions import published
    from quizbank.site import memo

    slugs = list(Template.objects.values_list("slug", flat=True))
    for number, slug in enumerate(islice(cycle(slugs), LARGE_BANK - len(slugs))):
        template = Template.objects.select_related("current").get(slug=slug)
        version = template.current
        assert version
        template.pk, template.slug, template.current = None, f"copy-{number}", None
        template.save()
        version.pk, version.template = None, template
        version.save()
        Template.objects.filter(pk=template.pk).update(current=version)
    published.cache_clear()
    memo.forget_all()


def main() -> None:
    args = harness.arguments(__doc__).parse_args()
    with harness.scratch_site():
        from django.test import Client
        from django.utils import timezone

        from quizbank.accounts.models import User
        from quizbank.answers.models import Answer
        from quizbank.today.models import Goal

        student = User.objects.create(email="a@example.org", name="A")
        Goal.objects.create(student=student, exam_on=timezone.now().date() + timedelta(days=42))
        client = Client(HTTP_HOST="localhost")
        client.force_login(student, "quizbank.accounts.sessions.PasswordBackend")
        practise(client, Random(1))
        figures: dict[str, float] = {"first_search_ms": cpu_ms(lambda: client.get(PAGES["search"]))}

        def time_pages(suffix: str) -> None:
            for name, path in PAGES.items():
                fetches = (cpu_ms(partial(client.get, path)) for _ in range(FETCHES))
                figures[f"{name}_{suffix}"] = median(fetches)

        time_pages("with_few_ms")
        copy_answers()
        time_pages("ms")
        figures["answers"] = Answer.objects.count()
        grow_the_bank()
        start = partial(client.post, "/quizzes/ready-made/", {"kind": "mock"})
        figures["cold_mock_start_ms"] = cpu_ms(start, 302)
    harness.report(dict(sorted(figures.items())), as_json=args.json)


if __name__ == "__main__":
    main()
