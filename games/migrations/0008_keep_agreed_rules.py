"""Games made before their ruleset gained these defaults keep the rules that people joined under."""

from typing import Any

from django.db import migrations

AS_IT_WAS = {
    "modern": {"post_minimum": 0, "absence_hours": 0, "dead_chat": False},
    "classic": {"advance_orders": False, "dead_chat": False},
}


def keep_rules(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(database)
    # Every newer game is sealed when it is made.
    sealed = apps.get_model("games", "Seal").objects.using(database).values("game")
    for pk, setup, options in list(
        games.exclude(pk__in=sealed).values_list("pk", "setup", "options")
    ):
        if kept := AS_IT_WAS.get(str(setup.get("ruleset", "")).strip().lower()):
            games.filter(pk=pk).update(options=kept | options)


class Migration(migrations.Migration):
    dependencies = [("games", "0007_activity")]
    operations = [migrations.RunPython(keep_rules, migrations.RunPython.noop)]
