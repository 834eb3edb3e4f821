import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0003_drop_teaches"),
    ]

    operations = [
        migrations.AddField(
            model_name="course",
            name="code_works",
            field=models.BooleanField(default=True),
        ),
        migrations.CreateModel(
            name="RosterLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="", max_length=100)),
                ("email", models.EmailField(default="", max_length=254)),
                ("roll_number", models.CharField(default="", max_length=40)),
                ("section", models.CharField(default="", max_length=100)),
                ("lms_id", models.CharField(default="", max_length=255)),
                (
                    "proof",
                    models.CharField(
                        choices=[
                            ("invitation", "Invitation"),
                            ("address", "Proved address"),
                            ("lms", "LMS"),
                            ("instructor", "Instructor"),
                            ("address-only", "Address only"),
                        ],
                        default="",
                        max_length=12,
                    ),
                ),
                ("matched_at", models.DateTimeField(null=True)),
                (
                    "invitation",
                    models.CharField(
                        choices=[("unused", "Unused"), ("taken", "Taken"), ("revoked", "Revoked")],
                        default="",
                        max_length=7,
                    ),
                ),
                ("token", models.CharField(max_length=32, null=True, unique=True)),
                ("site_url", models.TextField(default="")),
                ("expires_at", models.DateTimeField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roster_lines",
                        to="courses.course",
                    ),
                ),
                (
                    "place",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="line",
                        to="courses.membership",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("email", ""), _negated=True),
                        fields=("course", "email"),
                        name="one_line_by_email",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("lms_id", ""), _negated=True),
                        fields=("course", "lms_id"),
                        name="one_line_by_lms_id",
                    ),
                ],
            },
        ),
    ]
