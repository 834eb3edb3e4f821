"""Everyone else who is using the site during the exam."""

import time
from contextlib import closing
from random import Random

from django.urls import reverse

from benchmarks.answering import has_verdicts, practice_answers, variant_served
from benchmarks.browsers import Browser, Failed
from benchmarks.hall.record import Hall, until

THINKING = (5, 25)  # seconds, before each answer and before each next question
BETWEEN_EXPORTS = 20
BETWEEN_LOOKS = 10  # at the monitor


async def practise(hall: Hall, browser: Browser, rng: Random, ends: float) -> None:
    from quizbank.bank.catalogue import catalogue_for

    topics = list(catalogue_for(None).topics)
    await until(hall.opens + rng.uniform(0, THINKING[1]))
    with closing(browser):
        while time.time() < ends:
            with hall.counting_errors():
                with hall.timing(time.time(), "practice"):
                    asked = {"topic": rng.choice(topics)} if rng.random() < 0.5 else {}
                    url = (await browser.swap("/practice/next", asked)).header("hx-push-url")
                form, due = practice_answers(variant_served(int(url.split("/")[-2])), rng)
                await until(min(ends, time.time() + rng.uniform(*THINKING)))
                with hall.timing(time.time(), "practice"):
                    page = (await browser.swap(url, form)).content.decode()
                if not has_verdicts(page, due):
                    raise Failed(f"{url} gave the wrong verdicts on {form}")
            await until(min(ends, time.time() + rng.uniform(*THINKING)))


async def export(hall: Hall, browser: Browser, course_id: int, ends: float) -> None:
    url = reverse("exports:spreadsheet", args=[course_id, "answers", "csv"])
    await _keep_opening(hall, browser, url, "export", BETWEEN_EXPORTS, ends)


async def invigilate(hall: Hall, browser: Browser, ends: float) -> None:
    url = reverse("teaching:monitor", args=[hall.quiz_id])
    await _keep_opening(hall, browser, url, "monitor", BETWEEN_LOOKS, ends)


async def _keep_opening(
    hall: Hall, browser: Browser, url: str, name: str, pause: float, ends: float
) -> None:
    await until(hall.opens)
    with closing(browser):
        while time.time() < ends:
            with hall.counting_errors(), hall.timing(time.time(), name):
                await browser.get(url)
            await until(min(ends, time.time() + pause))


async def sign_in(hall: Hall, browser: Browser, email: str, password: str, due: float) -> None:
    url = reverse("accounts:sign-in")
    with hall.counting_errors(), hall.timing(due, "sign_in"), closing(browser):
        await browser.get(url)
        home = await browser.submit(url, {"username": email, "password": password})
        await browser.get(home, follow=True)
