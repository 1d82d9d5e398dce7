"""Whoever had turned off all mail, or all pushes, gets none of the new kinds either."""

from typing import Any

from django.db import migrations

EARLIER = {"start", "phase", "deadline", "mention", "vote", "line", "host", "seat"}


def keep_silent(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("inbox", "Preferences").objects.using(schema_editor.connection.alias)
    for chosen in rows.all():
        for off in (chosen.mail_off, chosen.push_off):
            if EARLIER.issubset(off):
                off[:] = sorted({*off, "review", "signups"})
        chosen.save(update_fields=["mail_off", "push_off"])


class Migration(migrations.Migration):
    dependencies = [("inbox", "0007_reach_from_user")]

    operations = [migrations.RunPython(keep_silent, migrations.RunPython.noop)]
