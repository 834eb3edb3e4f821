from django.db import migrations, models

from quizbank.site.fields import QuickJSONField


class Migration(migrations.Migration):
    dependencies = [("answers", "0004_rulings"), ("quizzes", "0003_explain_deadlines")]

    operations = [
        migrations.RenameField("attempt", "results_seen_at", "released_at"),
        migrations.AddField("attempt", "released_sheet", QuickJSONField(null=True)),
        migrations.AddField(
            "quiz", "rulings", models.ManyToManyField(related_name="quizzes", to="answers.ruling")
        ),
    ]
