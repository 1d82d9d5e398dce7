"""Classic and ghosts games that are open keep the end of the night that people joined under."""

import re
from typing import Any

from django.db import migrations


def _as_id(typed: str) -> str:
    return re.sub(r"[\s_-]+", "_", typed.strip().casefold())


def keep_rule(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    # A finished game's rules are in its state, and its rematch should get the new rule.
    unfinished = games.exclude(status="finished")
    for pk, setup, options in list(unfinished.values_list("pk", "setup", "options")):
        chosen = map(_as_id, [*setup.get("options", ()), *options])
        if _as_id(setup["ruleset"]) in ("classic", "ghosts") and "night_ends" not in chosen:
            games.filter(pk=pk).update(options=options | {"night_ends": "all_in"})


class Migration(migrations.Migration):
    dependencies = [("games", "0013_receipts_know_their_posts")]
    operations = [migrations.RunPython(keep_rule, migrations.RunPython.noop)]
