"""The same term with a homework that asks for the question twice, at two marks each."""

from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction

from django.urls import reverse

from tests.homework.doing import marks_of
from tests.sequences.model import BLANK, PARTS, Sitting, Work, live
from tests.sequences.steps import step, typed
from tests.sequences.term import Term

PLACES, MARKS, LATE_SHARE, LATE_FOR = (1, 2), 2, Fraction(1, 4), timedelta(days=1)


@dataclass(eq=False)
class Go(Work):
    """One set of numbers at one place, checked once, and then given up if it was not right."""

    place: int = 0

    fixes = Sitting.course_fixes  # a fix for the course holds for later work too

    def is_solved(self, fixes):
        keys = []
        for fix, before, after in self.keys(fixes):
            if fix.kind == "unkeep":
                keys = []
            elif fix.keeps and before != after and fix.made > self.started:
                keys.append(before)
        verdicts = (key.verdicts(self.answers).values() for key in [*keys, self.key(fixes)])
        return any({"none", "wrong"}.isdisjoint(each) for each in verdicts)


def marks_for(goes, due, fixes):
    if {part for fix in live(fixes) if fix.kind == "award" for part in fix.parts} == {*PARTS}:
        return MARKS * len(PLACES)
    total = 0
    for place in PLACES:
        solved = [go.started for go in goes if go.place == place and go.is_solved(fixes)]
        if solved and min(solved) <= due + LATE_FOR:
            total += MARKS * (1 if min(solved) <= due else LATE_SHARE)
    return total if goes else None


class TermWithHomework(Term):
    def __init__(self, cast, seed):
        super().__init__(cast, seed)
        self.goes, self.own_due = [], {}
        self.due = self.now + timedelta(minutes=self.rng.choice([-1430, 2, 15]))
        late = {"late_days": LATE_FOR.days, "late_percent": int(100 * LATE_SHARE)}
        self.homework = cast.course.homework.create(
            title="H", published=True, closes_at=self.due, **late
        )
        self.homework.tasks.create(version=self.versions[self.latest], count=2, marks=MARKS)

    def goes_of(self, student):
        return [go for go in self.goes if go.student == student]

    @property
    def works(self):
        return [*super().works, *(go for go in self.goes if go.student in self.students)]

    def check(self):
        super().check()
        assert {each: marks_of(each, self.homework) for each in self.students} == {
            each: marks_for(self.goes_of(each), self.own_due.get(each, self.due), self.quiz.fixes)
            for each in self.students
        }

    @step(12)
    def do_homework(self):
        student, place = self.rng.choice(self.students), self.rng.choice(PLACES)
        browser = self.browser(student)
        url = browser.post(
            reverse("practice:next"), {"series": self.homework.series, "place": place}
        ).url
        edition, base = self.served(browser.get(url).text)
        go = Go(student, edition, self.now, int(url.split("/")[-2]), base, place=place)
        total = self.rng.choice([0, 1, 3, edition.slip])
        answers = total, self.rng.choice([total, total, 0, BLANK])
        go.cells = {part: (answer, self.now) for part, answer in zip(PARTS, answers, strict=True)}
        form = {f"part-{part}": typed(go, part, answer) for part, answer in go.answers.items()}
        after_the_solution = {f"part-{part}": typed(go, part, edition.slip) for part in PARTS}
        for each in (form, form, {"solution": "show"}, after_the_solution):
            browser.post(url, each)
        self.goes.append(go)

    @step(2)
    def give_a_due_date(self):
        student = self.rng.choice(self.students)
        due = self.now.replace(second=0) + timedelta(minutes=self.rng.choice([-5, 1, 20]))
        form = {"who": f"student:{student.pk}", "zone": "UTC", "closes_at": f"{due:%Y-%m-%dT%H:%M}"}
        assert self.teach("homework:dates", self.homework.pk, **form).url
        self.own_due[student] = due
