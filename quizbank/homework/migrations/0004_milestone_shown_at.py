from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("homework", "0003_given_to_all")]

    operations = [
        migrations.AddField("milestone", "shown_at", models.DateTimeField(null=True)),
        migrations.RunSQL(
            "UPDATE homework_milestone SET shown_at = reached_at", migrations.RunSQL.noop
        ),
    ]
