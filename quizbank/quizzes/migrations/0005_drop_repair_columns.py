from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("answers", "0005_facts_of_marks"), ("quizzes", "0004_rulings")]

    operations = [
        migrations.RemoveField("question", "floor"),
        migrations.RemoveField("question", "unawarded_floor"),
        migrations.RemoveField("question", "override"),
        migrations.RemoveField("question", "parts"),
        migrations.RemoveField("quiz", "repaired"),
    ]
