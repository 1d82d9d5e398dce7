"""Games opened before rules were fitted to short days keep the rules that people joined under."""

import re
from typing import Any

from django.db import migrations

AS_IT_WAS = {
    "tie_extension_hours": 24,
    "tiebreak_hours": 24,
    "last_words_hours": 6,
    "offer_hours": 6,
    "late_extension_minutes": 5,
    "late_cap_minutes": 30,
}
BY_RULESET = {"modern": {"post_minimum": 20, "absence_hours": 48}}


def _as_id(typed: str) -> str:
    return re.sub(r"[\s_-]+", "_", typed.strip().casefold())


def keep_rules(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    # A running game has its rules in its state, but a redeal makes them afresh.
    open_now = games.filter(turbo=False).exclude(status="finished")
    for pk, setup, options in list(open_now.values_list("pk", "setup", "options")):
        named = {_as_id(key): value for key, value in (setup.get("options", {}) | options).items()}
        days = named.get("day_hours")
        if isinstance(days, int | float) and days <= 1:
            were = AS_IT_WAS | BY_RULESET.get(_as_id(setup.get("ruleset", "")), {})
            kept = {rule: value for rule, value in were.items() if rule not in named}
            games.filter(pk=pk).update(options=kept | options)


class Migration(migrations.Migration):
    dependencies = [("games", "0036_members_luck")]
    operations = [migrations.RunPython(keep_rules, migrations.RunPython.noop)]
