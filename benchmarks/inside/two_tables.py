"""Games of 100 and of 13 on their first day, in which everyone has voted: `two_tables SUSPECTS`."""

import json
import sys
from random import Random
from typing import Any

from benchmarks.inside.tables import analyse, describe, seat_a_table_of, session_of
from benchmarks.talk import talk
from games.access import THREAD
from games.core.lock import Move
from games.play.thread import posting

POSTS = 100


def _game(seats: int, suspects: int) -> dict[str, Any]:
    game = seat_a_table_of(seats, hammer=False)
    players, chance = list(game.players.select_related("user")), Random(1)
    for number in range(POSTS):
        player = players[number % seats]
        text = f"{talk(chance)}\n\n/vote {players[player.seat % suspects].name}"
        if player.user:
            posting.post(Move.now(game, player.user), THREAD, text)
    return describe(game) | {"host": session_of(game.owner)}


def main(suspects: int) -> None:
    games = [_game(seats, suspects) for seats in (100, 13)]
    analyse()
    print(json.dumps(games))


main(int(sys.argv[1]))
