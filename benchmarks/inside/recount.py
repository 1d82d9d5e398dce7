"""What the rush left in the database, with each first day counted again from its posts' text."""

import json
import re
from typing import Any

from benchmarks.rush_pages import CHAT, MARK, THREAD
from games.models import Game, Post
from games.reading.models import Snapshot
from games.table import Table


def stored(game: Game) -> dict[str, Any]:
    table, phases = Table(game), list(game.phases.all())
    gang = [player for player in table.players if table.state.gang(player.seat)]
    rooms: dict[str, dict[str, list[str]]] = {THREAD: {}, CHAT: {}}
    marks, votes = [], {}
    for post in Post.objects.filter(room__game=game).select_related("room"):
        if mark := MARK.search(post.source):
            marks.append(mark[0])
            by_day = post.phase_id == phases[0].pk
            rooms[post.room.key][mark[0]] = [p.name for p in gang if p.alive or by_day]
        if vote := re.search(r"^/vote (\w+)$", post.source, re.MULTILINE):
            votes[post.seat] = table.names.index(vote[1])
    final = Snapshot.objects.filter(phase=phases[0], closed=True).last()
    shown = {voter: on for on, voters, _ in final.wagons for voter in voters} if final else None
    targets = list(votes.values())
    most = [seat for seat in targets if targets.count(seat) == max(map(targets.count, targets))]
    right_death = all(seat in most for seat in table.state.deaths) and bool(most) == bool(
        table.state.deaths
    )
    agrees = len(phases) == 2 and shown == votes and right_death
    return {"marks": marks, "rooms": rooms, "agrees": agrees}


print(json.dumps({game.get_absolute_url(): stored(game) for game in Game.objects.all()}))
