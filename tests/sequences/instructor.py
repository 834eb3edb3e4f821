"""What the instructor does in a `Term`."""

import re
from datetime import timedelta
from fractions import Fraction

from django.urls import reverse

from quizbank.bank.models import Template
from quizbank.quizzes.models import LateSave, Question
from tests.sequences import model
from tests.sequences.model import PARTS, Fix
from tests.sequences.steps import PRIVATE, step

RELEASES = [("end", "end"), ("end", "end"), ("end", "close"), ("close", "close"), ("held", "held")]


class InstructorSteps:
    def teach(self, name, *args, **form):
        response = self.browser(self.cast.instructor).post(reverse(name, args=args), form)
        assert response.status_code in (200, 302)
        return response

    # Time and release.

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

    # The question.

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
