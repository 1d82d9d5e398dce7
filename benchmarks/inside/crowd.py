"""Running games, and logged-in spectators: `crowd GAMES SPECTATORS [SEATS]`."""

import json
import sys

from django.db import transaction

from benchmarks.inside.tables import analyse, describe, seat_a_game, seat_a_table_of, session_of
from games.table import Table
from mafiasite.accounts.models import User


def main(games: int, spectators: int, seats: int = 0) -> None:
    tables = []
    with transaction.atomic():
        for number in range(games):
            game = seat_a_table_of(seats) if seats else seat_a_game(number, hammer=True)
            table = Table(game)
            gang = [name for seat, name in enumerate(table.names) if table.state.gang(seat)]
            tables.append(describe(game) | {"gang": gang})
        onlookers = [session_of(User.objects.create_user(f"Reader{n}")) for n in range(spectators)]
    analyse()
    print(json.dumps({"games": tables, "spectators": onlookers}))


main(*map(int, sys.argv[1:]))
