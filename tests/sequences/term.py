"""One term of a course, played through the real pages with the model beside it.

A step is a method marked with `@step`. It does nothing if it has nothing to act on.
"""

import io
import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from inspect import getmembers
from random import Random

from django.core.management import call_command
from django.urls import reverse

from quizbank.answers.mastery import learner_of
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt, LateSave, Question
from quizbank.quizzes.settling import settle
from quizbank.quizzes.teaching import building
from quizbank.site import throttle
from tests.sequences import model
from tests.sequences.model import BLANK, JUNK, MARKS, PARTS, Edition, Fix, Sitting, Work
from tests.support.cast import PASSWORD

SOLUTION, PRIVATE = "Worked out in full", "A private title"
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
ANSWERS = [0, 0, 0, 1, 1, 2, 3, 7, BLANK, JUNK]
RELEASES = [("end", "end"), ("end", "end"), ("end", "close"), ("close", "close"), ("held", "held")]
SECOND = timedelta(seconds=1)


def step(weight):
    def register(method):
        method.weight = weight
        return method

    return register


def stamp(moment):
    return round(1000 * moment.timestamp())


def typed(work, part, answer):
    if answer in (BLANK, JUNK):
        return answer
    return str((work.base + answer) * (3 if part == "triple" else 1))


class Clock(datetime):
    """Stands in for the `datetime` from which Django reads the time."""

    moment = datetime(2026, 3, 2, 12, tzinfo=UTC)

    @classmethod
    def now(cls, tz=None):
        return cls.moment


class Term:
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

    def teach(self, name, *args, **form):
        response = self.browser(self.cast.instructor).post(reverse(name, args=args), form)
        assert response.status_code in (200, 302)
        return response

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

    # Students.

    @step(8)
    def start(self):
        student, quiz = self.rng.choice(self.students), self.quiz
        went = self.browser(student).post(reverse("quizzes:start", args=[self.stored.pk])).url
        if running := [each for each in quiz.running if each.student == student]:
            assert went == reverse("quizzes:attempt", args=[running[0].id])
        elif quiz.has_closed(self.now):
            assert went == reverse("quizzes:quiz", args=[self.stored.pk])
        else:
            edition, base = self.served(self.browser(student).get(went).text)
            assert edition == quiz.serves
            sitting = Sitting(student, edition, self.now, int(went.split("/")[-2]), base)
            sitting.minutes, sitting.scheme = quiz.minutes, quiz.scheme
            sitting.factor = self.cast.time_factors[student.pk]
            sitting.deadline = sitting.deadline_given(quiz.closes)
            quiz.sittings.append(sitting)
            self.save(sitting, submit=self.rng.random() < 0.5)

    @step(4)
    def save(self, sitting=None, submit=False):
        if sitting := sitting or self.pick(self.quiz.running):
            for part, answer in self.send(sitting, self.now, submit).items():
                model.write(sitting.cells, part, answer, self.now)
            if submit:
                sitting.ended = min(self.now, sitting.deadline or self.now)

    @step(4)
    def submit(self):
        self.save(submit=True)

    @step(3)
    def save_late(self):
        if sitting := self.ended():
            made = self.rng.choice([sitting.ended - 0.3 * SECOND, self.now + 0.5 * SECOND])
            for part, answer in self.send(sitting, made, submit=False).items():
                is_news = answer != sitting.answers[part] or part in sitting.late_parts
                if is_news and model.is_later(sitting.cells, part, made):
                    sitting.late.append((part, answer, made))
                    sitting.late_parts.add(part)
            if self.rng.random() < 0.6:
                self.accept(sitting)

    def send(self, sitting, made, submit):
        answers = {part: self.rng.choice(ANSWERS) for part in PARTS if self.rng.random() < 0.85}
        cells = {
            part: [typed(sitting, part, answer), stamp(made)] for part, answer in answers.items()
        }
        body = {"changes": [{"position": 0, "answers": cells}], "submit": submit}
        url = reverse("quizzes:save", args=[sitting.id])
        state = self.browser(sitting.student).post(url, body, "application/json").json()
        assert state["deadline"] == (sitting.deadline and stamp(sitting.deadline))
        return answers

    @step(2)
    def practise(self):
        if self.is_own and not Template.objects.get(pk=self.template.pk).retired:
            student = self.rng.choice(self.students)
            browser = self.browser(student)
            url = browser.post(reverse("practice:next"), {"template": self.template.pk}).url
            edition, base = self.served(browser.get(url).text)
            work = Work(student, edition, self.now, int(url.split("/")[-2]), base)
            work.cells = {part: (self.rng.choice(ANSWERS[:-1]), self.now) for part in PARTS}
            browser.post(url, {f"part-{p}": typed(work, p, a) for p, a in work.answers.items()})
            self.practice.append(work)

    @step(3)
    def wait(self):
        Clock.moment += timedelta(minutes=self.rng.choice([1, 4, 11, 30]))

    @step(0.4)
    def delete_account(self):
        if len(self.students) > 1:
            student = self.students.pop()
            form = {"understood": "on", "password": PASSWORD}
            deleting = self.cast.fresh_browser(student)
            if student.variants.exclude(course=None).exists():
                assert deleting.post(reverse("own_data:delete-account"), form).status_code == 200
                self.teach("courses:remove-student", self.cast.course.pk, student.pk)
            assert deleting.post(reverse("own_data:delete-account"), form).status_code == 302
            self.quiz.sittings = [each for each in self.quiz.sittings if each.student != student]
            self.practice = [each for each in self.practice if each.student != student]
            self.quiz.fixes = [
                f for f in self.quiz.fixes if not f.only or f.only.student != student
            ]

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

    # The instructor, on time and release.

    @step(3)
    def edit(self):
        """The closing time moves for attempts under way. The limit and the scheme do not."""
        quiz, rng = self.quiz, self.rng
        shows = rng.choice(RELEASES)
        wait = rng.choice([3, 20, 60] if "close" in shows else [3, 20, 60, None, None])
        closes = wait and self.now.replace(second=0) + timedelta(minutes=wait)
        minutes, scheme = rng.choice([None, 10]), rng.choice(["parts", "parts", "whole"])
        form = {
            **{"title": "Week 3", "zone": "UTC", "counting": "best", "open_book": "on"},
            **{"scheme": scheme, "show_scores": shows[0], "show_solutions": shows[1]},
            **{"minutes": minutes or "", "closes_at": f"{closes:%Y-%m-%dT%H:%M}" if closes else ""},
        }
        moves = [(each, each.deadline_given(closes)) for each in quiz.running]
        asked = self.teach("teaching:settings", self.stored.pk, **form).status_code == 200
        assert asked == any(
            new and (not each.deadline or new < each.deadline) for each, new in moves
        )
        if asked:
            assert self.teach("teaching:settings", self.stored.pk, cut_short="on", **form).url
        for each, new in moves:
            each.deadline = new
        quiz.closes, quiz.minutes, quiz.scheme = closes, minutes, scheme
        changed = zip(
            ("scores", "solutions"), (quiz.show_scores, quiz.show_solutions), shows, strict=True
        )
        quiz.by_hand -= {what for what, old, new in changed if old != new}
        quiz.show_scores, quiz.show_solutions = shows

    @step(2)
    def extend(self):
        if sitting := self.pick(self.quiz.running):
            self.teach("teaching:extend", sitting.id, minutes=5)
            if sitting.deadline and not sitting.stopped:
                sitting.extension += 5
                sitting.deadline = sitting.deadline_given(self.quiz.closes)

    @step(1)
    def end_now(self):
        if sitting := self.pick(self.quiz.running):
            self.teach("teaching:end", sitting.id)
            if (sitting.deadline or self.now) >= self.now:
                sitting.stopped, sitting.deadline = True, self.now

    @step(4)
    def reopen(self):
        if not (sitting := self.ended()):
            return
        self.accept(sitting)
        knowingly = {"despite_results": "on"} if self.rng.random() < 0.8 else {}
        self.teach("teaching:reopen", sitting.id, minutes=5, **knowingly)
        is_busy = any(each.student == sitting.student for each in self.quiz.running)
        if (knowingly or not sitting.released) and not is_busy:
            sitting.reopened_until = sitting.deadline = self.now + timedelta(minutes=5)
            sitting.ended, sitting.extension, sitting.stopped = None, 0, False
            sitting.shows_score = sitting.shows_solution = False

    @step(1)
    def accept(self, sitting=None):
        if (sitting := sitting or self.ended()) and sitting.late:
            late = LateSave.objects.filter(attempt=sitting.id).values_list("pk", flat=True)
            self.teach("teaching:accept", sitting.id, late=list(late))
            sitting.accept_late_saves()

    @step(2)
    def release(self):
        what = self.rng.choice(["scores", "solutions", ""])
        self.teach("teaching:release" if what else "teaching:hold", self.stored.pk, what=what)
        self.quiz.by_hand = self.quiz.by_hand | {"scores", what} if what else set()

    # The instructor, on the question.

    @step(1)
    def revise(self):
        self.publish("sum" if self.is_own else "copy", self.cast.instructor)
        Template.objects.filter(slug="copy").update(copy_of=self.template)

    @step(1)
    def update_from_the_bank(self):
        if self.is_own and not Template.objects.get(pk=self.template.pk).retired:
            self.teach("teaching:update", self.stored.pk)
            Template.objects.update(quiz_only=False)
            if self.quiz.serves != self.latest:
                self.quiz.pinned = self.latest

    @step(0.5)
    def withdraw(self):
        if self.is_own:
            self.teach("authoring:retire", self.template.pk)
        else:
            Template.objects.filter(pk=self.template.pk).update(shared=False)
            self.publish("sum", self.cast.colleague, PRIVATE)

    @step(5)
    def rekey(self):
        if self.latest.number == 0 or self.rng.random() < 0.8:
            self.revise()
            self.tick()
            self.check()
        version = self.versions[self.latest].pk
        self.fix(Fix("rekey", self.now, edition=self.latest), remedy="version", version=version)

    @step(3)
    def widen(self):
        part, amount = self.rng.choice(PARTS), self.rng.choice([1, 3, 6])
        widening = Fix("widen", self.now, parts=(part,), amount=amount)
        self.fix(widening, remedy="widen", ranged_part=part, tolerance=amount)

    @step(2)
    def award(self):
        part = self.rng.choice(["", *PARTS])
        self.fix(
            Fix("award", self.now, parts=(part,) if part else PARTS),
            remedy="award",
            awarded_part=part,
        )

    @step(1)
    def unaward(self):
        if awards := tuple(fix for fix in model.live(self.quiz.fixes) if fix.kind == "award"):
            self.fix(Fix("undo", self.now, undoes=awards), remedy="unaward")

    @step(1)
    def unkeep(self):
        if any(fix.keeps for fix in model.live(self.quiz.fixes)):
            self.fix(Fix("unkeep", self.now), remedy="unkeep")

    def fix(self, fix, **choice):
        fix.keeps = fix.kind not in ("undo", "unkeep") and self.rng.random() < 0.5
        fix.in_quiz = bool(self.quiz.sittings) or fix.kind in ("rekey", "undo")
        fix.in_practice = self.is_own and (fix.kind == "undo" or self.rng.random() < 0.5)
        choice |= {
            name: "on"
            for name, on in [("never_lower", fix.keeps), ("practice", fix.in_practice)]
            if on
        }
        self.rule(
            fix, reverse("regrading:fix", args=[self.cast.course.pk, self.template.pk]), choice
        )

    @step(2)
    def set_mark(self):
        if sitting := self.pick(self.quiz.sittings):
            amount = self.rng.choice([None, Fraction(3, 2), 0])
            url = reverse("regrading:set-mark", args=[Question.objects.get(attempt=sitting.id).pk])
            choice = {"remedy": "override", "marks": "" if amount is None else str(amount)}
            self.rule(Fix("set", self.now, amount=amount, only=sitting), url, choice)

    @step(4)
    def take_back(self):
        if fix := self.pick(model.live(self.quiz.fixes)):
            undoing = Fix("undo", self.now, undoes=(fix,), only=fix.only)
            self.rule(undoing, reverse("regrading:take-back", args=[fix.id]), {})

    def rule(self, fix, url, choice):
        """The preview shows the scores that the model expects, and refuses only a no-op."""
        teaching, fixes = self.browser(self.cast.instructor), self.quiz.fixes
        preview = teaching.get(url, choice)
        assert "Preview" in preview.text and "errorlist" not in preview.text  # noqa: PT018
        after = [(each.score(fixes), each.score([*fixes, fix])) for each in self.quiz.sittings]
        shown = re.findall(r"data-new-score>([\d.]+)", preview.text)
        assert sorted(map(Fraction, shown)) == sorted(new for old, new in after if new != old)
        if form := dict(re.findall(r'name="(token|fingerprint)" value="([^"]+)"', preview.text)):
            done = teaching.post(url, form | {"reason": "The reason is this."}, query_params=choice)
            fix.id = int(done.url.split("/")[-2])
            fixes.append(fix)
        else:
            assert all(each.key(fixes) == each.key([*fixes, fix]) for each in self.works)
