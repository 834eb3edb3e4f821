"""What students do in a `Term`."""

from datetime import timedelta

from django.urls import reverse

from quizbank.bank.models import Template
from tests.sequences import model
from tests.sequences.model import BLANK, JUNK, PARTS, Sitting, Work
from tests.sequences.steps import SECOND, Clock, stamp, step, typed
from tests.support.cast import PASSWORD

ANSWERS = [0, 0, 0, 1, 1, 2, 3, 7, BLANK, JUNK]


class StudentSteps:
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
