"""The placement test: each round is one untimed paper, set from the answers to those before."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random

from grading.mastery import Candidate
from grading.mastery.placing import ROUNDS, Placement, is_short
from quizbank.answers.models import Answer, Status
from quizbank.answers.serving import candidates_in
from quizbank.bank.versions import published
from quizbank.quizzes import papers
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.self_made import Recipe
from quizbank.site.refusal import Refused
from quizbank.today.plan import StudyPlan

GUESS_CHANCES = {"MCQ": 1 / 4, "NAT": 0}  # of a question that has both, the later is asked


@dataclass(frozen=True)
class PlacementTest:
    plan: StudyPlan

    @cached_property
    def rounds(self) -> list[Attempt]:
        goal = self.plan.goal
        attempts = Attempt.objects.filter(student=goal.student_id, pk__in=goal.placement)
        return list(attempts.defer("sheet").order_by("pk"))

    @property
    def running(self) -> Attempt | None:
        return next((attempt for attempt in self.rounds if attempt.score is None), None)

    @property
    def rounds_done(self) -> int:
        return sum(attempt.score is not None for attempt in self.rounds)

    @property
    def is_finished(self) -> bool:
        """A course that has taught little may run out of questions sooner."""
        if self.running or not self.rounds:
            return False
        asked = {template for template, _ in self._answers}
        return self.rounds_done >= len(ROUNDS) or self._candidates.keys() <= asked

    @cached_property
    def _answers(self) -> list[tuple[int, str]]:
        answers = Answer.objects.current().filter(variant__question__attempt__in=self.rounds)
        return list(answers.order_by("pk").values_list("template", "status"))

    @cached_property
    def _candidates(self) -> dict[int, Candidate]:
        """Those with a part that can be set alone, and answered in a minute or two."""
        plan, found = self.plan, {}
        for topic in plan.topics_on(plan.today):
            for each in candidates_in(plan.catalogue)[topic]:
                entry = plan.catalogue.entries[int(each.template)]
                for exam_type, guess in GUESS_CHANCES.items():
                    if exam_type in entry.exam_types and is_short(
                        entry.difficulty, is_choice=bool(guess)
                    ):
                        found[entry.template_id] = replace(each, guess_chance=guess)
        return found

    @cached_property
    def belief(self) -> Placement:
        """A question left blank is taken as one that the student cannot do."""
        topics = self.plan.catalogue.topics
        belief = Placement({s: topics[s].section for s in self.plan.topics_on(self.plan.today)})
        for template, status in self._answers:
            if template in self._candidates:
                belief.take(self._candidates[template], status == Status.CORRECT)
        return belief

    def next_round(self, rng: Random) -> Recipe:
        candidates = rng.sample(list(self._candidates.values()), len(self._candidates))
        slots = []
        for each in self.belief.next_round(candidates, ROUNDS[self.rounds_done]):
            version_id = self.plan.catalogue.entries[int(each.template)].version_id
            exam_type = "MCQ" if each.guess_chance else "NAT"
            first = papers.gate_parts(published(version_id).template, exam_type)[0]
            slots.append(papers.Slot((version_id,), Fraction(1), first))
        if not slots:
            raise Refused("There are no short questions on your topics to place you with.")
        title = f"Placement test, round {self.rounds_done + 1} of {len(ROUNDS)}"
        return Recipe(title, papers.Plan(tuple(slots)), None)
