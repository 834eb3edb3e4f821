"""One student's sitting, with the requests that static/js/quiz/ makes."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import Any
from urllib.parse import urlencode

from benchmarks.answering import variant_served, wrong_answer
from benchmarks.browsers import Browser, Failed
from benchmarks.hall.record import Cells, Hall, until
from benchmarks.hall.setting_up import QUESTIONS

# In seconds, as in saver.js, work.js and paper.js.
SAVE_TIMEOUT = 10
HEARTBEAT = 30
LAST_LOOK = (3, 15)  # before the deadline, unless the server was reached within RECENT
RECENT = 5
LOOKING = 8  # of the grace
TICK = 0.25

NEEDS_NO_READING = re.compile(r"-?\d+\.?\d*")
VARIANTS = re.compile(rb'data-reading-url="/answers/(\d+)/')
CLASS_SIZE = re.compile(rb'"classSize": (\d+)')
FOLDED = re.compile(rb'hx-get="(\d+/)"')


@dataclass
class Student:
    hall: Hall
    browser: Browser
    rng: Random
    attempt_id: int = 0
    variant_ids: list[int] = field(default_factory=list)
    class_size: int = 0
    reached_at: float = 0
    reading: asyncio.Task[None] | None = None

    async def sit(self, arrival: float) -> None:
        from quizbank.quizzes.models import GRACE

        hall = self.hall
        with hall.counting_errors(), closing(self.browser):
            await until(arrival)
            await self.start(arrival)
            await self.save(time.time(), {})  # the page notes that the first question was seen
            await self.work(arrival)
            grace_ends, turn = hall.closes + GRACE.seconds, self.rng.random()
            every = min(max(0.004 * self.class_size, 1), LOOKING)
            for number in range(int(LOOKING / every - turn) + 1):
                await until(look := hall.closes + (number + turn) * every)
                await self.save(look, {})
            spread = min(0.001 * self.class_size, 6)
            await until(grace_ends + 0.1 + turn * spread + self.rng.uniform(0, TICK))
            await self.open_results(grace_ends)
            if self.reading:
                await self.reading

    async def start(self, arrival: float) -> None:
        """The wait counts from when they ask for the quiz's page, with nothing in their cache."""
        page = f"/quizzes/{self.hall.quiz_id}/"
        with self.hall.timing(arrival, "start"):
            await self.browser.open(page)
            url = await self.browser.submit(f"{page}start/", {})
            if url == page:
                raise Failed(f"A start was refused, {time.time() - arrival:.0f} s after arriving")
            paper = await self.browser.open(url)
        self.variant_ids = [int(found) for found in VARIANTS.findall(paper)]
        if len(self.variant_ids) != QUESTIONS:
            raise Failed(f"{url} is not a whole paper")
        self.class_size = int(CLASS_SIZE.findall(paper)[0])
        self.attempt_id = int(url.split("/")[-2])

    async def work(self, arrival: float) -> None:
        """Answers keep step with the arrivals, so that a slow start does not thin them out."""
        closes, every, began = self.hall.closes, self.hall.answer_every, time.time()
        turns = range(1, int((closes - arrival) / every) + 1)
        dues = [due for turn in turns if (due := arrival + turn * every) > began]
        last_look = closes - self.rng.uniform(*LAST_LOOK)
        for turn, due in enumerate([*dues, closes]):
            while (look := self.next_look(last_look)) < due:
                await until(look)
                await self.save(look, {})
            if turn < len(dues):
                await until(due)
                await self.answer(due, range(turn, QUESTIONS, len(dues)))

    def next_look(self, last_look: float) -> float:
        """When the page, with nothing to send, would ask for news."""
        heartbeat = self.reached_at + HEARTBEAT
        return min(heartbeat, last_look) if last_look - self.reached_at > RECENT else heartbeat

    async def answer(self, due: float, positions: Sequence[int]) -> None:
        cells, readings = {}, []
        for position in positions:
            variant_id = self.variant_ids[position]
            for part in variant_served(variant_id).parts:
                right = self.rng.random() < 0.5
                typed = part.right_answer if right else wrong_answer(part)
                cells[position, part.name] = (typed, right)
                if part.template.fragment == "typed" and not NEEDS_NO_READING.fullmatch(typed):
                    query = urlencode({"part": part.name, "typed": typed})
                    readings.append(f"/answers/{variant_id}/reading?{query}")
        await self.save(due, cells)
        if readings:
            self.reading = asyncio.create_task(self.read(readings, after=self.reading))

    async def read(self, urls: Sequence[str], after: asyncio.Task[None] | None) -> None:
        """As in reading.js: one at a time, and no save waits for them."""
        if after:
            await after
        for url in urls:
            with self.hall.counting_errors(), self.hall.timing(time.time(), "reading"):
                await self.browser.get(url)

    async def save(self, due: float, cells: Cells) -> None:
        answers: dict[int, dict[str, Any]] = {position: {} for position, _ in cells} or {0: {}}
        for (position, part), (typed, _) in cells.items():
            answers[position][part] = [typed, int(1000 * due)]
        seconds = max(0, int(due - self.hall.opens)) // QUESTIONS  # it grows, as a real one does
        changes = [
            {"position": place, "answers": given, "flag": [False, 0], "seconds": seconds}
            for place, given in answers.items()
        ]
        names = ["save", "save_while_starting"] if due < self.hall.rush_ends else ["save"]
        with self.hall.counting_errors(), self.hall.timing(due, *names):
            await self.send(changes)
            if cells:
                self.hall.acknowledged.append((self.attempt_id, cells))
        self.reached_at = time.time()

    async def send(self, changes: list[dict[str, Any]]) -> bytes:
        url = f"/quizzes/attempts/{self.attempt_id}/save"
        body = json.dumps({"changes": changes, "submit": False})
        return (await self.browser.post_json(url, body, seconds=SAVE_TIMEOUT)).content

    async def open_results(self, grace_ends: float) -> None:
        url = f"/quizzes/results/{self.attempt_id}/"
        with self.hall.timing(grace_ends, "results"):
            page = await self.browser.open(url)
        folded = FOLDED.findall(page)
        if b"data-score" not in page or not folded:
            raise Failed(f"attempt {self.attempt_id} has no results")
        await until(time.time() + self.rng.uniform(5, 30))  # reading them
        with self.hall.timing(time.time(), "unfold"):
            await self.browser.get(url + self.rng.choice(folded).decode())
