from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def start_the_wait(apps: Any, schema_editor: Any) -> None:
    offers = apps.get_model("games", "HostOffer").objects.using(schema_editor.connection.alias)
    offers.exclude(staff_name="").update(opens_at=timezone.now() + timedelta(days=2))


class Migration(migrations.Migration):
    dependencies = [("games", "0009_iso_index")]

    operations = [
        migrations.AddField(
            model_name="hostoffer", name="opens_at", field=models.DateTimeField(null=True)
        ),
        migrations.RunPython(start_the_wait, migrations.RunPython.noop),
    ]
