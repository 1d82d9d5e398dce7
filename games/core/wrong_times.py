"""Mends the times that were stored while the machine's clock ran ahead."""

from datetime import datetime, timedelta

from django.apps import apps
from django.db.models import DateTimeField, F

from games.models import LogEntry

# Clocks are moved by `outages`, and a player chose an absence's dates by their own calendar.
_LEFT_ALONE = {
    "games.Deadline.due_at",
    "games.Timer.due_at",
    "games.Absence.starts_at",
    "games.Absence.ends_at",
}


def take_back(since: datetime, ahead_by: timedelta) -> None:
    """Or posts would be dated next year, and mail would wait until then to be sent."""
    # The jump was taken for an outage, of which only the rest was real.
    for entry in LogEntry.objects.filter(at__gte=since, command__type="Outage"):
        if (began := entry.at - timedelta(seconds=entry.command["seconds"])) < since - ahead_by / 2:
            entry.command["seconds"] = max(0, (entry.at - ahead_by - began).total_seconds())
            entry.save(update_fields=["command"])
    for model in apps.get_models():
        if not model.__module__.startswith("games."):
            continue
        for field in model._meta.concrete_fields:
            if isinstance(field, DateTimeField) and str(field) not in _LEFT_ALONE:
                rows = model._base_manager.filter(**{f"{field.name}__gte": since})
                rows.update(**{field.name: F(field.name) - ahead_by})
