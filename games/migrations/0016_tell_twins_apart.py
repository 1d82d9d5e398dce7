from typing import Any

from django.db import migrations

from mafiasite.accounts.names import is_reserved, look_alike


def number_accounts(apps: Any, schema_editor: Any) -> None:
    """In games that are not over, a twin's seat and posts take the number of their account."""
    players = apps.get_model("games", "Player").objects.exclude(game__status="finished")
    posts = apps.get_model("games", "Post").objects.exclude(room__game__status="finished")
    for user in apps.get_model("accounts", "User").objects.filter(twin__gt=1):
        name = f"{user.username} [{user.twin}]"
        for player in players.filter(user=user, name=user.username, game__anonymous=False):
            _rename(player, name)
        posts.filter(author=user, name=user.username, player=None).update(name=name)


def number_seats(apps: Any, schema_editor: Any) -> None:
    """That leaves aliases, and seats that bear the name of someone who has gone."""
    for game in apps.get_model("games", "Game").objects.filter(status="running").only("anonymous"):
        names = list(game.hosts.values_list("user__username", flat=True)) * game.anonymous
        for player in game.players.order_by("seat"):
            name, number = player.name, 1
            while is_reserved(name) or any(look_alike(name, other) for other in names):
                number += 1
                name = f"{player.name} [{number}]"
            if name != player.name:
                _rename(player, name)
            names.append(name)


def _rename(player: Any, name: str) -> None:
    player.posts.filter(name=player.name).update(name=name)
    player.holders.filter(name=player.name).update(name=name)
    player.name = name
    player.save(update_fields=["name"])


class Migration(migrations.Migration):
    dependencies = [("games", "0015_read_marks"), ("accounts", "0003_look_alike_names")]

    operations = [
        migrations.RunPython(number_accounts, migrations.RunPython.noop),
        migrations.RunPython(number_seats, migrations.RunPython.noop),
    ]
