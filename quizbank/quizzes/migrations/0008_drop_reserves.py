from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0007_pin_published_quizzes")]

    operations = [
        migrations.RemoveField("item", "reserve"),
        migrations.RemoveField("quiz", "replaced_templates"),
    ]
