from django.db import migrations, models

from quizbank.site.fields import FractionField


class Migration(migrations.Migration):
    dependencies = [("answers", "0004_rulings"), ("regrading", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "Regraded",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("old_score", FractionField(null=True)),
                ("new_score", FractionField(null=True)),
                ("spared_from", FractionField(null=True)),
                ("before_release", models.BooleanField(default=False)),
                (
                    "ruling",
                    models.ForeignKey("answers.ruling", models.CASCADE, "regraded", db_index=False),
                ),
                ("variant", models.ForeignKey("answers.servedvariant", models.CASCADE, "regraded")),
            ],
        ),
        migrations.AddConstraint(
            "regraded", models.UniqueConstraint(fields=("ruling", "variant"), name="regraded_once")
        ),
    ]
