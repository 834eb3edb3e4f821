from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0005_drop_repair_columns")]

    operations = [migrations.AddField("item", "pins", models.JSONField(default=list))]
