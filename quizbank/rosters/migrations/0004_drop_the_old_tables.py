from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rosters", "0003_one_line_a_student")]

    operations = [migrations.DeleteModel("Invitation"), migrations.DeleteModel("RosterLine")]
