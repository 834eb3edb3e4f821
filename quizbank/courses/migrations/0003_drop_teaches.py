from django.db import migrations


class Migration(migrations.Migration):
    # On its own, since PostgreSQL cannot alter a table in the transaction that updated its rows.
    dependencies = [("courses", "0002_roles")]

    operations = [migrations.RemoveField("membership", "teaches")]
