from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0037_keep_rules_of_short_days")]
    operations = [
        migrations.AddField("player", "renames", models.JSONField(editable=False, null=True)),
    ]
