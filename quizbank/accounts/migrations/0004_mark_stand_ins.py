from django.db import migrations
from django.db.migrations.state import StateApps


def mark(apps: StateApps, _editor: object) -> None:
    """Until now, only they had no password."""
    people = apps.get_model("accounts", "User").objects
    people.filter(password__startswith="!").update(is_stand_in=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_proved_addresses")]

    operations = [migrations.RunPython(mark)]
