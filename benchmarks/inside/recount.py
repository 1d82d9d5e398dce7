"""What a crowd left in the database, with each first day counted again from its posts' text."""

import json
import re
from collections import Counter
from typing import Any

from benchmarks.rush_pages import CHAT, MARK, THREAD
from games.models import Game, Post, SubmittedAction
from games.reading.models import Snapshot
from games.table import Table


def stored(game: Game) -> dict[str, Any]:
    table, phases = Table(game), list(game.phases.all())
    gang = [player for player in table.players if table.state.gang(player.seat)]
    rooms: dict[str, dict[str, list[str]]] = {THREAD: {}, CHAT: {}}
    marks, cast = [], []
    for post in Post.objects.filter(room__game=game).select_related("room"):
        if mark := MARK.search(post.source):
            marks.append(mark[0])
            by_day = post.phase_id == phases[0].pk
            rooms[post.room.key][mark[0]] = [p.name for p in gang if p.alive or by_day]
        if vote := re.search(r"^/vote (.+)$", post.source, re.MULTILINE):
            cast.append((post.number, post.seat, table.names.index(vote[1])))

    def votes_at(number: int) -> dict[int | None, int]:
        return {voter: target for at, voter, target in cast if at <= number}

    tallies = list(Snapshot.objects.filter(phase=phases[0]))
    right_tallies = tallies[-1].closed and all(
        {voter: on for on, voters, _ in tally.wagons for voter in voters}
        == votes_at(tally.post_number)
        for tally in tallies
    )
    wagons = Counter(votes_at(max((at for at, *_ in cast), default=0)).values())
    most = [seat for seat, size in wagons.items() if size == max(wagons.values())]
    deaths = table.state.deaths
    right_death = all(seat in most for seat in deaths) and bool(most) == bool(deaths)
    right_hammer = tallies[-1].hammered == (2 * max(wagons.values(), default=0) > game.seats)
    return {
        "marks": marks,
        "rooms": rooms,
        "orders": SubmittedAction.objects.filter(phase__game=game).count(),
        "tallies": len(tallies),
        "hammer": tallies[-1].hammered,
        "agrees": len(phases) == 2 and right_tallies and right_death and right_hammer,
    }


print(json.dumps({game.get_absolute_url(): stored(game) for game in Game.objects.all()}))
