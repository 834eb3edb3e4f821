from django.db import migrations

MODELS = ["invitation", "rosterline", "sentmail"]


class Migration(migrations.Migration):
    dependencies = [("exchange", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(name, f"rosters_{name}")],
            state_operations=[migrations.DeleteModel(name)],
        )
        for name in MODELS
    ]
