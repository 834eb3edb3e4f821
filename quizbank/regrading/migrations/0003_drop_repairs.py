from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("answers", "0005_facts_of_marks"), ("regrading", "0002_regraded")]

    operations = [migrations.DeleteModel("Repaired"), migrations.DeleteModel("Repair")]
