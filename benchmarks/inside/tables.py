"""Games, made through the real actions."""

import json
from typing import Any

from django.db import connection
from django.test import Client
from django.utils.text import slugify

from games.core.lock import Move
from games.models import Game, Setup
from games.play.signups import signups
from games.play.start import hosting
from mafiasite.accounts.models import User
from rules_engine import seed_from

NAMES = "Marlow Juniper Quill Basil Wren Ferris Odile Pike Saffron Moth Tansy Corvin Ysolde"


def seat_a_game(number: int, **options: Any) -> Game:
    """No hammer, so that random votes never end a day."""
    host = User.objects.create_user(f"Host{number}")
    options = {"hammer": False, **options}
    plan = hosting.Plan(f"Inn {number}", Setup.objects.get(slug="d6"), options=options)
    game = hosting.create_game(host, plan)
    for name in NAMES.split():
        signups.join(Move(game.pk, User.objects.create_user(f"{name}{number}")))
    hosting.start_game(Move(game.pk, host), seed_from(number))
    return Game.objects.get(pk=game.pk)


def seat_a_table_of(seats: int, mark: str = "", **options: Any) -> Game:
    """About a quarter are mafia, and another quarter have a power. `mark` tells two apart."""
    of = f"of {seats}{mark}"
    roles = ["mafia_goon"] * (seats // 4) + ["cop", "doctor", "tracker"] * (seats // 13)
    roles += ["vanilla_town"] * (seats - len(roles))
    source = json.dumps({"name": f"Table of {seats}", "ruleset": "modern", "roles": roles})
    setup = Setup.objects.create(slug=slugify(of), name="Table", source=source, seats=seats)
    host = User.objects.create_user(f"Host {of}")
    options = {"opening": "day", **options}
    game = hosting.create_game(host, hosting.Plan(f"Inn {of}", setup, options=options))
    for number in range(seats):
        signups.join(Move(game.pk, User.objects.create_user(f"Guest {number} {of}")))
    hosting.start_game(Move(game.pk, host), seed_from(seats))
    return Game.objects.get(pk=game.pk)


def session_of(user: User | None) -> str:
    client = Client()
    if user:
        client.force_login(user)
    return client.cookies["sessionid"].value


def describe(game: Game) -> dict[str, Any]:
    game.refresh_from_db()
    living = game.players.filter(alive=True).select_related("user")
    return {
        "path": game.get_absolute_url(),
        "turn": game.turn,
        "players": {player.name: session_of(player.user) for player in living},
    }


def analyse() -> None:
    """What autovacuum would have done in the weeks that these rows stand for."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "ANALYZE")
