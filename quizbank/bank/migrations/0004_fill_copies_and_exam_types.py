import re
from typing import Any

from django.db import migrations

from quizbank import engine

COPY_ID = re.compile(r"(.+)-copy(?:-\d+)?")


def link_copies(apps: Any, schema_editor: Any) -> None:
    """Until now the only trace of Copy was the id that it gave."""
    templates = apps.get_model("bank", "Template").objects

    def original_of(slug: str, owner: int) -> Any:
        if named := COPY_ID.fullmatch(slug):
            alike = templates.filter(slug=named[1]).order_by("pk")
            choices = (alike.filter(owner=owner), alike.filter(owner=None), alike)
            return next(filter(None, (each.first() for each in choices)), None)
        return None

    for template in templates.exclude(owner=None).filter(slug__contains="-copy"):
        template.copy_of = original_of(template.slug, template.owner_id)
        template.save(update_fields=["copy_of"])
    for draft in apps.get_model("bank", "Draft").objects.filter(template=None):
        if slug := re.search(r"^id: *([\w-]+)", draft.source, re.MULTILINE):
            draft.copy_of = original_of(slug[1], draft.owner_id)
            draft.save(update_fields=["copy_of"])


def note_exam_types(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("bank", "Version").objects
    for pk in list(versions.values_list("pk", flat=True)):
        template = engine.load_template(versions.get(pk=pk).source)
        versions.filter(pk=pk).update(exam_types=engine.Synopsis.of(template).exam_types)


class Migration(migrations.Migration):
    dependencies = [("bank", "0003_copies_and_exam_types")]

    operations = [
        migrations.RunPython(link_copies, migrations.RunPython.noop),
        migrations.RunPython(note_exam_types, migrations.RunPython.noop),
    ]
