"""One simulated student, who gets better at a topic by working on it."""

import math
from collections import Counter
from datetime import datetime, timedelta
from fractions import Fraction
from random import Random

from grading.mastery import TOPIC_PRIOR, Shared, item_prior
from quizbank.accounts.models import User
from quizbank.answers.evidence import Evidence
from quizbank.answers.marks import Check
from quizbank.answers.mastery import replay
from quizbank.answers.models import Answer, Mastery, ServedVariant, Status
from quizbank.answers.worth import Worth
from quizbank.demo.stock import Specimen
from quizbank.quizzes.models import Attempt, Item, Question, Quiz
from quizbank.quizzes.sheet import blank_entry, stamp_of

LEARNING = 0.45  # log-odds gained as the questions met in a topic grow by a factor of e
HARDNESS = 0.6  # log-odds lost for each step of a template's difficulty
BLANK_SHARE = 0.15  # of the parts of a quiz that they do not know


class Simulated:
    """It makes unsaved rows. Give it its work in the order of time."""

    def __init__(self, user: User, rng: Random) -> None:
        self.user = user
        self.variants: list[ServedVariant] = []
        self.answers: list[Answer] = []
        self.attempts: list[Attempt] = []
        self.questions: list[Question] = []
        self._rng = rng
        self._ability = rng.gauss(-0.1, 1.1)
        self._knack: dict[int, float] = {}
        self._met: Counter[int] = Counter()

    def practise(
        self, at: datetime, specimen: Specimen, most_answers: int | None, **where: object
    ) -> bool:
        """Whether they got all of it right."""
        served = self._serve(specimen, at, finished=True, revision=1, **where)
        answers = self._answer(specimen, served, at)[:most_answers]
        boxes = {answer.part: answer.typed for answer in answers}
        served.checks = [Check(at, boxes, list(boxes), list(boxes)).dump()]
        self.answers += answers
        return all(answer.status == Status.CORRECT for answer in answers)

    def sit(self, quiz: Quiz, paper: list[tuple[Item, Specimen]], at: datetime) -> None:
        times = [round(self._rng.lognormvariate(4.2, 0.4)) for _ in paper]
        end = at + timedelta(seconds=sum(times))
        attempt = Attempt(
            student=self.user,
            quiz=quiz,
            title=quiz.title,
            out_of=sum(item.marks for item, _ in paper),
            started_at=at,
            ended_at=end,
            sheet=[],
            submitted=True,
            released_at=end,
            scores_released=True,
            solutions_released=True,
        )
        total = Fraction()
        for position, ((item, specimen), seconds) in enumerate(zip(paper, times, strict=True)):
            served = self._serve(specimen, at, in_quiz=True, course_id=quiz.course_id)
            answers = self._answer(specimen, served, end)
            question = Question(
                attempt=attempt,
                position=position,
                variant=served,
                item=item,
                marks=item.marks,
                seconds=seconds,
            )
            statuses = {answer.part: answer.status for answer in answers}
            question.score = score = Worth(item.marks).earned(specimen.variant, statuses)
            total += score
            saved = {answer.part: [answer.typed, stamp_of(end)] for answer in answers}
            attempt.sheet.append(
                blank_entry(()) | {"answers": saved, "visited": True, "seconds": seconds}
            )
            self.questions.append(question)
            self.answers += answers
        attempt.score = total
        self.attempts.append(attempt)

    def mastery(self) -> Mastery:
        """Run the product's own model over the answers, which fills in their derived fields."""
        self.answers.sort(key=lambda answer: answer.answered_at)
        for step, answer in enumerate(self.answers, 1):
            answer.step = step
        return Mastery(
            student=self.user, state=replay(self.answers).dump(), steps=len(self.answers)
        )

    def _serve(self, specimen: Specimen, at: datetime, **details: object) -> ServedVariant:
        served = ServedVariant(
            student_id=self.user.pk,
            version_id=specimen.version.version_id,
            record=specimen.record,
            served_at=at,
            **details,
        )
        self.variants.append(served)
        return served

    def _answer(self, specimen: Specimen, served: ServedVariant, at: datetime) -> list[Answer]:
        version, rng, parts = specimen.version, self._rng, specimen.variant.parts
        topic, difficulty = version.topic, version.template.difficulty
        self._met[topic.pk] += 1
        log_odds = (
            self._ability
            + self._knack.setdefault(topic.pk, rng.gauss(Random(topic.slug).gauss(0, 0.4), 0.5))
            + LEARNING * math.log(self._met[topic.pk])
            - HARDNESS * (difficulty - 2)
        )
        typed = {}
        for part in parts:
            knows = rng.random() < 1 / (1 + math.exp(-log_odds))
            skips = served.in_quiz and not knows and rng.random() < BLANK_SHARE
            typed[part.name] = "" if skips else specimen.typed(part, knows, rng)
        evidence = Evidence(Shared(item_prior(difficulty), TOPIC_PRIOR)).dump()
        return [
            Answer(
                variant=served,
                student_id=self.user.pk,
                template_id=version.template_id,
                topic=topic,
                part=part.name,
                typed=typed[part.name],
                answered_at=at,
                effective_at=at,
                guess_chance=part.guess_chance,
                status=mark.status,
                value=mark.value,
                diagnosis=mark.diagnosis,
                evidence=evidence,
            )
            for part, mark in zip(parts, specimen.marks(typed), strict=True)
        ]
