"""A homework as a series on the practice page."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from random import Random

from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.answers.mastery import learner_of
from quizbank.answers.models import ServedVariant
from quizbank.answers.rulings import rekeys
from quizbank.answers.serving import choose_template
from quizbank.bank.catalogue import Catalogue, catalogue_of_course
from quizbank.bank.freshness import repeats_its_key, those_repeating_keys
from quizbank.bank.models import Template, Topic
from quizbank.bank.versions import published
from quizbank.courses.models import Course
from quizbank.homework.fixes import fixes_in
from quizbank.homework.listing import Assigned, assigned_to, homework_of
from quizbank.homework.models import SERIES, Homework, Task
from quizbank.practice.series import Ask, Series
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.pins import corrections
from quizbank.site.refusal import Refused

MISSES_BEFORE_A_CHANGE = 2  # of question, in a pool
NOTHING_TO_ASK = "That topic has no practice questions at present. Please tell your instructor."
ALL_SEEN = (
    "This topic has no question left for you. Their answers never change, so each is asked once."
)


class HomeworkSeries(Series):
    kind = SERIES

    def __init__(self, student: User, homework: Homework, *, is_trial: bool) -> None:
        super().__init__(student, homework.pk)
        self.homework, self.is_trial = homework, is_trial
        self.assigned: Assigned = assigned_to(student.pk, [homework], timezone.now())[0]
        self.heading, self.url = homework.title, self.assigned.url
        self.length = self.assigned.length

    @classmethod
    def open(cls, person: User, key: int) -> "HomeworkSeries | None":
        """For the course's students, and for its instructors to try."""
        if homework := homework_of(person).filter(pk=key).first():
            return cls(person, homework, is_trial=False)
        taught = Homework.objects.filter(course__in=Course.objects.taught_by(person), pk=key)
        homework = taught.select_related("course").first()
        return cls(person, homework, is_trial=True) if homework else None

    @cached_property
    def done(self) -> Collection[int]:
        return set(self.assigned.earned or ())

    def place_after(self, place: int) -> int | None:
        """A goal takes several questions, so Next stays with it. Skip moves on."""
        is_unmet = place in self.assigned.sheet.goals and place not in self.done
        return place if is_unmet and not self.unfinished_at(place) else super().place_after(place)

    def ask(self, place: int, now: datetime, rng: Random) -> Ask:
        if self.homework.course.archived_at:
            raise Refused("This course has ended. Its topics are still open for practice.")
        if not self.is_trial and not self.assigned.dates.has_opened(now):
            raise Refused("This homework has not opened yet.")
        task = self.assigned.sheet.task_at[place]
        topic = task.topic_to_pick_from() or self._topic_once_seen(task)
        version_id = self._pick(task, topic, place, now, rng) if topic else self._named(task)
        fixes = fixes_in(self.homework.course_id)
        version_id = corrections(rekeys(fixes)).get(version_id, version_id)
        return Ask(version_id, course_id=None if self.is_trial else self.homework.course_id)

    def note(self, served: ServedVariant) -> str:
        assigned, task = self.assigned, self.assigned.sheet.task_at.get(served.place)
        if task is None:
            return "This question was taken out of the homework, so it is only practice now."
        if assigned.result_at([served.place]).done:
            return "You have reached this goal." if task.goal else "You have earned this one."
        if assigned.has_ended:
            return "This homework has closed, so this is practice and earns no marks."
        note = f"{task.title}. Only first tries without hints count." if task.goal else ""
        if task.version and not self._is_named_in(task, served):
            note = f"This stands in for “{task.title}”."
        if served.finished and not task.goal:
            note = "Not earned yet. Press New numbers to try again: a miss costs you nothing."
            if repeats_its_key(served.published.template):
                note = "Not earned. Its answer never changes, so it is not asked again."
                note += " Press New numbers for another question, if its topic has one."
        if assigned.is_overdue:
            note += f" It is late, so it earns {self.homework.late_percent}% of its marks."
        return note.strip()

    def _topic_once_seen(self, task: Task) -> Topic | None:
        """New numbers would not change this question's key, so once it is met another stands in."""
        assert task.version is not None
        template = task.version.template
        if not repeats_its_key(published(task.version.pk).template):
            return None
        met = self.student.variants.filter(version__template=template)
        series = set(met.values_list("series", flat=True))
        has_others = series and template.topic.slug in self._catalogue.topics
        return template.topic if self.name in series or has_others else None

    @cached_property
    def _catalogue(self) -> Catalogue:
        return catalogue_of_course(self.homework.course_id)

    def _is_named_in(self, task: Task, served: ServedVariant) -> bool:
        assert task.version is not None
        named = task.version.template_id
        if served.published.template_id == named:
            return True
        return Template.objects.filter(pk=served.published.template_id, copy_of=named).exists()

    def _named(self, task: Task) -> int:
        assert task.version is not None
        still_open = course_templates(self.homework.course_id).filter(pk=task.version.template_id)
        return still_open.values_list("current", flat=True).first() or task.version.pk

    def _pick(self, task: Task, topic: Topic, place: int, now: datetime, rng: Random) -> int:
        """A pool gives a missed question again on new numbers, and otherwise one not yet met.

        Practice would show a key that never changes, so it asks such a question only if it must.
        """
        catalogue = self._catalogue
        if topic.slug not in catalogue.topics:
            raise Refused(NOTHING_TO_ASK)
        offered = {pk for pk, each in catalogue.entries.items() if each.topic == topic.slug}
        served = self.student.variants.filter(series=self.name)
        met = list(served.order_by("pk").values_list("place", "version__template"))
        here = [template for at, template in met if at == place]
        if task.goal:
            avoid = set(here[-1:])
        else:
            template_of = {catalogue.entries[pk].version_id: pk for pk in offered}
            fresh = offered - {template_of[pk] for pk in those_repeating_keys(list(template_of))}
            if len(here) % MISSES_BEFORE_A_CHANGE and here[-1] in fresh:
                return catalogue.entries[here[-1]].version_id
            fair = fresh or self._last_resort(topic, offered, met)
            avoid = offered - (fair - {*dict(met).values()} or fair)
        choice = choose_template(
            learner_of(self.student.pk),
            catalogue,
            now=now,
            rng=rng,
            topic=topic.slug,
            avoid=[str(each) for each in avoid],
        )
        return choice.entry.version_id

    def _last_resort(
        self, topic: Topic, fixed: set[int], met: Sequence[tuple[int, int]]
    ) -> set[int]:
        """When all of a topic's keys are fixed: those never met, or else not met in this homework.

        After that, a student who missed none gets one again, or a small topic could not be done.
        """
        if unasked := fixed - {template for _, template in met}:
            elsewhere = self.student.variants.filter(version__topic=topic)
            return unasked - set(elsewhere.values_list("version__template", flat=True)) or unasked
        places = [at for at, template in met if template in fixed]
        if len(places) > len({*places}.intersection(self.done)):
            raise Refused(ALL_SEEN)
        return fixed
