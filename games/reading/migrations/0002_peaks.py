from itertools import groupby
from typing import Any

from django.db import migrations, models


def find_peaks(apps: Any, schema_editor: Any) -> None:
    snapshots = apps.get_model("reading", "Snapshot").objects.using(schema_editor.connection.alias)
    for phase in list(snapshots.order_by().values_list("phase", flat=True).distinct()):
        tallies = snapshots.filter(phase=phase).order_by("poll", "post_number", "pk")
        rows = tallies.values_list("poll", "pk", "post_number", "wagons", named=True)
        for _, poll in groupby(rows, key=lambda row: row.poll):
            highest: dict[int | None, list[Any]] = {}
            for row in poll:
                for target, _, weight in row.wagons:
                    if target not in highest or weight > highest[target][1]:
                        highest[target] = [target, weight, row.post_number]
            snapshots.filter(pk=row.pk).update(peaks=list(highest.values()))


class Migration(migrations.Migration):
    dependencies = [("reading", "0001_initial")]

    operations = [
        migrations.AddField("snapshot", "peaks", models.JSONField(default=list)),
        migrations.RunPython(find_peaks, migrations.RunPython.noop),
    ]
