from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="shares_templates",
            field=models.BooleanField(default=True),
        ),
    ]
