import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("question_exchange", "0002_hand_over"),
        ("bank", "0001_initial"),
        ("quizzes", "0001_initial"),
    ]

    # The tables are there already, made by `exchange`.
    models = [
        migrations.CreateModel(
            name="PaperSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("count", models.PositiveSmallIntegerField()),
                ("repeats", models.PositiveSmallIntegerField()),
                ("title", models.CharField(max_length=120)),
                ("instructions", models.TextField()),
                ("minutes", models.PositiveSmallIntegerField(null=True)),
                (
                    "scheme",
                    models.CharField(
                        choices=[
                            ("parts", "Each right part earns its share of the marks"),
                            ("whole", "A question earns its marks only if every part is right"),
                            ("negative", "A wrong single choice costs a third of its marks"),
                        ],
                        max_length=8,
                    ),
                ),
                ("papers", models.JSONField()),
                (
                    "quiz",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="paper_sets",
                        to="quizzes.quiz",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="PrintedVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "paper_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="printed",
                        to="lms_files.paperset",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="bank.version",
                    ),
                ),
            ],
        ),
    ]
    operations = [migrations.SeparateDatabaseAndState(state_operations=models)]
