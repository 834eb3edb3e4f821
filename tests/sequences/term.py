"""One term of a course, played through the real pages and checked against the model."""

import io
import re
from collections import Counter
from fractions import Fraction
from inspect import getmembers
from random import Random

from django.core.management import call_command
from django.urls import reverse

from quizbank.answers.mastery import learner_of
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.settling import settle
from quizbank.quizzes.teaching import building
from quizbank.site import throttle
from tests.sequences import model
from tests.sequences.instructor import InstructorSteps
from tests.sequences.model import MARKS, Edition
from tests.sequences.steps import PRIVATE, SECOND, SOLUTION, Clock, step
from tests.sequences.students import StudentSteps

SOURCE = """\
id: {slug}
title: {title}
topic: entropy
variables:
  a: integer(1001, 1999)
  b: integer(11, 49)
question: Edition {number}. Take {{{{ a }}}} and {{{{ b }}}}.
parts:
  - {{name: total, ask: Their sum, answer: a + b + {slip}, decimals: 0, marks: {weight}}}
  - {{name: triple, ask: Three times that, answer: 3 * total, decimals: 0}}
solution: {solution}.
"""


class Term(StudentSteps, InstructorSteps):
    def __init__(self, cast, seed):
        self.cast, self.rng, self.story = cast, Random(seed), []
        self.students, self.practice, self.versions = list(cast.students), [], {}
        self.is_own = self.rng.random() < 0.6  # or else it is a colleague's, and fixed by a copy
        self.publish("sum", cast.instructor if self.is_own else cast.colleague)
        self.template = self.versions[self.latest].template
        Template.objects.update(shared=True)
        self.quiz = model.Quiz(self.latest, None, None, "parts", "end", "end")
        self.stored = cast.course.quizzes.create(title="Week 3")
        self.stored.items.create(template=self.template, marks=MARKS)
        building.publish(self.stored, self.now, self.rng)
        self.tick()
        self.edit()

    @property
    def now(self):
        return Clock.moment

    def play(self, length):
        steps = dict(getmembers(type(self), lambda member: hasattr(member, "weight")))
        weights = [each.weight for each in steps.values()]
        for name in ["start", *self.rng.choices(list(steps), weights, k=length)]:
            self.story.append(name)
            getattr(self, name)()
            self.tick()
            self.check()
        self.look()
        said = io.StringIO()
        call_command("rebuild", stdout=said)
        assert "marks changed: 0." in said.getvalue()
        self.check()

    def tick(self):
        Clock.moment += SECOND
        throttle.forget_all()

    def check(self):
        """Settling here is what periodic work does within seconds."""
        self.quiz.catch_up(self.now)
        attempts = [settle(each, self.now) for each in Attempt.objects.select_related("quiz")]
        assert {
            each.pk: (each.score, each.deadline, each.scores_released, each.solutions_released)
            for each in attempts
        } == {
            each.id: (
                each.score(self.quiz.fixes),
                each.deadline,
                each.shows_score,
                each.shows_solution,
            )
            for each in self.quiz.sittings
        }
        for student in self.students:
            own = [each for each in self.works if each.student == student]
            verdicts = Counter(
                verdict for each in own for verdict in each.evidence(self.quiz.fixes)
            )
            record = learner_of(student.pk).record("entropy")
            assert (record.right, record.answers - record.right) == (
                verdicts["right"],
                verdicts["wrong"],
            )

    @property
    def works(self):
        return [*self.quiz.sittings, *self.practice]

    def pick(self, things):
        return self.rng.choice(things) if things else None

    def ended(self):
        return self.pick([each for each in self.quiz.sittings if each.ended])

    def browser(self, person):
        return self.cast.browsers[person.pk]

    def served(self, page):
        number, a, b = map(int, re.search(r"Edition (\d+)\. Take (\d+) and (\d+)", page).groups())
        assert SOLUTION not in page
        return next(each for each in self.versions if each.number == number), a + b

    def publish(self, slug, owner, title="A sum"):
        edition = Edition(
            len(self.versions), *self.rng.choice([(0, 1), (1, 1), (3, 1), (0, 3)]), self.now
        )
        source = SOURCE.format(slug=slug, title=title, solution=SOLUTION, **vars(edition))
        self.versions[edition] = publish(source, owner=owner)
        if title != PRIVATE:
            self.latest = edition

    @step(2)
    def look(self):
        """What the student, a classmate and the instructor can see of one attempt."""
        if not (sitting := self.pick(self.quiz.sittings)):
            return
        results = reverse("quizzes:review", args=[sitting.id])
        own = self.browser(sitting.student).get(results)
        assert own.status_code == (200 if sitting.ended else 302)
        shown = re.search(r"data-score[^>]*>\s*([\d.]+)", own.text)
        assert (shown and Fraction(shown[1])) == (
            sitting.score(self.quiz.fixes) if sitting.shows_score else None
        )
        question = self.browser(sitting.student).get(
            reverse("quizzes:reviewed", args=[sitting.id, 1])
        )
        told = self.browser(sitting.student).get(reverse("regrading:reports")).text
        assert (SOLUTION in own.text + question.text) == sitting.shows_solution
        assert sitting.shows_solution or "The reason is" not in own.text + question.text
        assert sitting.shows_score or results not in told
        for other in {*self.students, self.cast.colleague} - {sitting.student}:
            assert self.browser(other).get(results).status_code == 404
        teaching = self.browser(self.cast.instructor)
        pages = [
            teaching.get(results),
            teaching.get(reverse("regrading:quiz", args=[self.stored.pk])),
        ]
        assert all(page.status_code == 200 and PRIVATE not in page.text for page in pages)
