from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("answers", "0005_facts_of_marks")]

    operations = [
        migrations.RemoveField("servedvariant", "awarded"),
        migrations.RemoveField("servedvariant", "original"),
    ]
