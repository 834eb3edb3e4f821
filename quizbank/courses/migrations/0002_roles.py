from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_roles(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each course's longest-serving instructor becomes its owner."""
    model: Any = apps.get_model("courses", "Membership")
    places = model.objects.using(schema_editor.connection.alias)
    places.filter(teaches=True).update(role="instructor")
    teaching = places.filter(teaches=True, removed_at=None).exclude(user__role="student")
    earliest = dict(teaching.order_by("-joined_at", "-pk").values_list("course", "pk"))
    for place in earliest.values():
        places.filter(pk=place).update(role="owner")


class Migration(migrations.Migration):
    dependencies = [("courses", "0001_initial")]

    operations = [
        migrations.AddField("course", "archived_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "membership",
            "role",
            models.CharField(
                choices=[
                    ("student", "Student"),
                    ("assistant", "Assistant"),
                    ("instructor", "Instructor"),
                    ("owner", "Owner"),
                ],
                default="student",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            "membership",
            models.UniqueConstraint(
                condition=models.Q(("role", "owner")), fields=("course",), name="one_owner"
            ),
        ),
        migrations.RunPython(give_roles),
    ]
