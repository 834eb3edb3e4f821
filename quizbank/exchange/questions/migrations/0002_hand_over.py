from django.db import migrations

MODELS = ["printedversion", "paperset"]


class Migration(migrations.Migration):
    dependencies = [("question_exchange", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(name, f"lms_files_{name}")],
            state_operations=[migrations.DeleteModel(name)],
        )
        for name in MODELS
    ]
