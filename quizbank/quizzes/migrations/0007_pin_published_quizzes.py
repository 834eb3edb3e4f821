from typing import Any

from django.db import migrations
from django.db.models import Max, Q

from quizbank import engine


class Bank:
    """What the first release would serve in one course at this moment."""

    def __init__(self, apps: Any, course: int) -> None:
        model = apps.get_model
        self.versions = model("bank", "Version").objects
        staff = model("courses", "Membership").objects.filter(
            role__in=["instructor", "owner"], removed_at=None
        )
        authors = staff.filter(course=course, shares_templates=True).values("user")
        usable = Q(owner=None) | Q(shared=True) | Q(owner__in=authors)
        self.templates = list(model("bank", "Template").objects.filter(usable).order_by("pk"))

        lines = model("quizzes", "Item").objects.filter(quiz__course=course)
        served = model("answers", "ServedVariant").objects.filter(course=course).values("version")
        reserved = {pk for reserve in lines.values_list("reserve", flat=True) for pk in reserve}
        had = self.versions.filter(Q(pk__in=reserved) | Q(pk__in=served))
        self.latest = dict(had.values_list("template").annotate(Max("pk")))
        self.latest |= {each.pk: each.current_id for each in self.templates if each.current_id}

        taught = staff.filter(user__in=authors).values("course")
        theirs = model("quizzes", "Quiz").objects.filter(course__in=taught).order_by("pk")
        self.copies: dict[str, int] = {}
        for links in theirs.values_list("replaced_templates", flat=True):
            self.copies |= links
            for corrected in links.values():
                self.copies.pop(str(corrected), None)

    def pins(self, quiz: Any, item: Any) -> list[int]:
        held = self.versions.filter(pk__in=item.reserve).order_by("pk")
        for templates in (self._wanted(quiz, item), held.values_list("template", flat=True)):
            latest = dict.fromkeys(filter(None, map(self.latest.get, templates)))
            if fit := [pk for pk in latest if self._fits(quiz, item, pk)]:
                return fit
        return list(held.values_list("pk", flat=True))

    def _wanted(self, quiz: Any, item: Any) -> list[int]:
        if item.template_id:
            return [item.template_id]
        matching = [
            each.pk
            for each in self.templates
            if not each.retired
            and item.topic_id in (None, each.topic_id)
            and item.difficulty in (None, each.difficulty)
            and item.tag in ("", *each.tags)
        ]
        links = self.copies | quiz.replaced_templates
        return [links[str(pk)] if links.get(str(pk)) in self.latest else pk for pk in matching]

    def _fits(self, quiz: Any, item: Any, pk: int) -> bool:
        if item.part:
            parts = engine.load_template(self.versions.get(pk=pk).source).parts
            return any(
                part.name == item.part
                and part.stands_alone
                and (part.exam_type or not quiz.gate_mode)
                for part in parts
            )
        return not quiz.gate_mode or bool(self.versions.get(pk=pk).exam_types)


def pin_published_quizzes(apps: Any, schema_editor: Any) -> None:
    quizzes, templates = apps.get_model("quizzes", "Quiz"), apps.get_model("bank", "Template")
    for course in list(quizzes.objects.values_list("course", flat=True).distinct()):
        bank = Bank(apps, course)
        for quiz in quizzes.objects.filter(course=course):
            for faulty, copy in quiz.replaced_templates.items():
                unlinked = templates.objects.filter(pk=copy, copy_of=None).exclude(owner=None)
                unlinked.exclude(copies=faulty).update(copy_of=int(faulty))
            if quiz.published or quiz.attempts.exists():
                for item in quiz.items.all():
                    item.pins = bank.pins(quiz, item)
                    item.save(update_fields=["pins"])


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0006_pins"),
        ("bank", "0004_fill_copies_and_exam_types"),
        ("courses", "0003_drop_teaches"),
        ("answers", "0006_drop_repair_columns"),
    ]

    operations = [migrations.RunPython(pin_published_quizzes, migrations.RunPython.noop)]
