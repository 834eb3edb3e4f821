import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import quizbank.site.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0005_classmail_staffinvitation"),
        ("homework", "0002_milestones_so_far"),
        ("quizzes", "0008_drop_reserves"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ToolKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pem", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="CourseLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deployment", models.CharField(max_length=255)),
                ("context_id", models.CharField(max_length=255)),
                ("title", models.CharField(max_length=120)),
                ("members_url", models.TextField(default="")),
                ("columns_url", models.TextField(default="")),
                ("asked_at", models.DateTimeField(null=True)),
                ("listed_at", models.DateTimeField(null=True)),
                ("dropped", models.JSONField(default=list)),
                ("scores_due_at", models.DateTimeField()),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lms",
                        to="courses.course",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Column",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=1000)),
                (
                    "homework",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="homework.homework",
                    ),
                ),
                (
                    "quiz",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="quizzes.quiz",
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="columns",
                        to="lti.courselink",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Platform",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("issuer", models.CharField(max_length=255)),
                ("client_id", models.CharField(max_length=255)),
                ("deployments", models.JSONField(default=list)),
                ("auth_url", models.TextField()),
                ("token_url", models.TextField()),
                ("keys_url", models.TextField()),
                ("services_url", models.TextField(default="")),
                ("audience", models.TextField(default="")),
                ("registered_with", models.CharField(max_length=32, null=True, unique=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("issuer", "client_id"), name="one_platform")
                ],
            },
        ),
        migrations.CreateModel(
            name="Launch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nonce", models.CharField(max_length=32, unique=True)),
                ("claims", models.TextField()),
                ("framed", models.BooleanField()),
                ("made_at", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "platform",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lti.platform",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="courselink",
            name="platform",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="links", to="lti.platform"
            ),
        ),
        migrations.CreateModel(
            name="SentScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("marks", quizbank.site.fields.FractionField(null=True)),
                ("out_of", quizbank.site.fields.FractionField()),
                ("finished", models.BooleanField()),
                ("arrived_at", models.DateTimeField(null=True)),
                (
                    "column",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="lti.column",
                    ),
                ),
                (
                    "line",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lms_scores",
                        to="courses.rosterline",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="column",
            constraint=models.UniqueConstraint(fields=("link", "url"), name="one_column"),
        ),
        migrations.AddConstraint(
            model_name="courselink",
            constraint=models.UniqueConstraint(
                fields=("platform", "deployment", "context_id"), name="one_course_link"
            ),
        ),
        migrations.AddConstraint(
            model_name="sentscore",
            constraint=models.UniqueConstraint(fields=("column", "line"), name="one_sent_score"),
        ),
    ]
