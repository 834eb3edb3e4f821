from typing import Any

from django.db import migrations


def note_who_was_demoted(apps: Any, schema_editor: Any) -> None:
    """Until now the only trace of it was a student who had instructed in a course."""
    students = apps.get_model("accounts", "User").objects.filter(role="student", is_stand_in=False)
    students.filter(memberships__role__in=["instructor", "owner"]).update(demoted=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_demoted"), ("courses", "0006_struck_off")]

    operations = [migrations.RunPython(note_who_was_demoted, migrations.RunPython.noop)]
