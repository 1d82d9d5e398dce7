"""A game's `fill` becomes a list, since its order decides the deal and PostgreSQL sorts keys."""

import json
from typing import Any

from django.db import migrations


def _sorted_by_postgresql(setup: dict[str, Any]) -> bool:
    """Told from the keys, since its rows also reach SQLite: a restore migrates them there."""
    return list(setup) == sorted(setup, key=lambda key: (len(key), key))


def keep_order(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    games = apps.get_model("games", "Game").objects.using(connection.alias)
    seals = apps.get_model("games", "Seal").objects.using(connection.alias)
    for pk, setup, status in list(games.values_list("pk", "setup", "status")):
        if not isinstance(fill := setup.get("fill"), dict):
            continue
        if sealed := seals.filter(game=pk).values_list("setup_text", flat=True).first():
            # The order in which it was dealt.
            fill = json.loads(sealed)["setup"]["fill"]
        elif status == "signup" and _sorted_by_postgresql(setup):
            # The written order is lost. Only with the smallest first can every role be dealt.
            fill = dict(sorted(fill.items(), key=lambda pair: pair[1]))
        games.filter(pk=pk).update(setup=setup | {"fill": [list(pair) for pair in fill.items()]})


class Migration(migrations.Migration):
    dependencies = [("games", "0011_nicknames")]
    operations = [migrations.RunPython(keep_order, migrations.RunPython.noop)]
