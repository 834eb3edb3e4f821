import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import quizbank.site.fields


class Migration(migrations.Migration):
    dependencies = [
        ("answers", "0003_struggles"),
        ("bank", "0004_fill_copies_and_exam_types"),
        ("courses", "0004_roster_lines"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="servedvariant",
            name="checks",
            field=quizbank.site.fields.QuickJSONField(null=True),
        ),
        migrations.AddField(
            model_name="servedvariant",
            name="rekeyed_to",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="bank.version",
            ),
        ),
        migrations.AddField(
            model_name="servedvariant",
            name="ruling_ids",
            field=quizbank.site.fields.QuickJSONField(null=True),
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("version", "Rekey"),
                            ("widen", "Widen"),
                            ("accept", "Accept"),
                            ("award", "Award"),
                            ("override", "Set Mark"),
                            ("revoke", "Take Back"),
                            ("unkeep", "Unkeep"),
                            ("carry", "Carry"),
                            ("uncarry", "Uncarry"),
                        ],
                        max_length=10,
                    ),
                ),
                ("holds_in_homework", models.BooleanField(default=False)),
                ("never_lower", models.BooleanField(default=False)),
                ("part", models.TextField(default="")),
                ("tolerance", quizbank.site.fields.FractionField(null=True)),
                ("spelling", models.TextField(default="")),
                ("spelling_of", models.TextField(default="")),
                ("marks", quizbank.site.fields.FractionField(null=True)),
                ("verdicts", models.JSONField(default=dict)),
                ("revokes", models.JSONField(default=list)),
                ("token", models.UUIDField(null=True, unique=True)),
                ("made_at", models.DateTimeField()),
                ("reason", models.TextField(default="")),
                ("description", models.TextField(default="")),
                ("reach", models.TextField(default="")),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rulings",
                        to="courses.course",
                    ),
                ),
                (
                    "template",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="bank.template",
                    ),
                ),
                (
                    "variant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="answers.servedvariant",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="bank.version",
                    ),
                ),
            ],
        ),
    ]
