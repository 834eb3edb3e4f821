from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_may_be_sitting"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="email_proved",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="is_stand_in",
            field=models.BooleanField(default=False),
        ),
    ]
