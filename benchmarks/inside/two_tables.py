"""Games of 100 and of 13 on their first day, in which everyone has voted: `two_tables SUSPECTS`."""

import json
import sys
from random import Random
from typing import Any

from benchmarks.inside.tables import analyse, describe, session_of
from benchmarks.talk import talk
from games.access import THREAD
from games.core.lock import Move
from games.models import Setup
from games.play.signups import signups
from games.play.start import hosting
from games.play.thread import posting
from mafiasite.accounts.models import User
from rules_engine import seed_from

POSTS = 100


def _game(seats: int, suspects: int) -> dict[str, Any]:
    """About a quarter are mafia, and another quarter have a power."""
    roles = ["mafia_goon"] * (seats // 4) + ["cop", "doctor", "tracker"] * (seats // 13)
    roles += ["vanilla_town"] * (seats - len(roles))
    source = json.dumps({"name": f"Table of {seats}", "ruleset": "modern", "roles": roles})
    setup = Setup.objects.create(slug=f"of-{seats}", name="Table", source=source, seats=seats)
    host = User.objects.create_user(f"Host of {seats}")
    options = {"hammer": False, "opening": "day"}
    game = hosting.create_game(host, hosting.Plan(f"Inn of {seats}", setup, options=options))
    for number in range(seats):
        signups.join(Move(game.pk, User.objects.create_user(f"Guest {number} of {seats}")))
    hosting.start_game(Move(game.pk, host), seed_from(seats))
    game.refresh_from_db()
    players, chance = list(game.players.select_related("user")), Random(1)
    for number in range(POSTS):
        player = players[number % seats]
        text = f"{talk(chance)}\n\n/vote {players[player.seat % suspects].name}"
        if player.user:
            posting.post(Move.now(game, player.user), THREAD, text)
    return describe(game) | {"host": session_of(host)}


def main(suspects: int) -> None:
    games = [_game(seats, suspects) for seats in (100, 13)]
    analyse()
    print(json.dumps(games))


main(int(sys.argv[1]))
