"""A game on its third day, with a long thread: `thread POSTS FILE`. FILE gets the posts."""

import json
import sys
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.inside.tables import analyse, describe, seat_a_game
from benchmarks.talk import talk
from games import markup
from games.access import THREAD
from games.core.lock import Move
from games.models import Game, Player, Post, Reaction
from games.play.clock import clock
from games.play.thread import posting
from games.reading import words
from games.reading.models import FoldedPost
from mafiasite.accounts.models import User
from mafiasite.branding.current import refresh

DAYS = 3
POSTS_TO_A_VOTE = 25
POSTS_TO_A_REACTION = 4


def main(posts: int, copy: Path) -> None:
    game, chance = seat_a_game(0), Random(1)
    for player in game.players.all():
        # A page holds only an avatar's address, and the benchmark fetches no picture.
        User.objects.filter(pk=player.user_id).update(avatar=uuid4(), face_at=game.started_at)
    said = [(text, markup.parse(text).html) for text in (talk(chance) for _ in range(997))]
    for day in range(1, DAYS + 1):
        analyse()
        while game.rooms.get(key=THREAD).last_number < posts * day // DAYS:
            _chatter(game, said, chance, posts * day // DAYS - 1)
            voter, target = chance.sample(list(game.players.filter(alive=True)), 2)
            if voter.user:
                posting.post(Move.now(game, voter.user), THREAD, f"So.\n\n/vote {target.name}")
        while day < DAYS and str(game.phase) != f"Day {day + 1}" and game.owner:
            clock.end_phase(Move.now(game, game.owner))
            game.refresh_from_db()
    analyse()
    thread = Post.objects.filter(room__game=game, room__key=THREAD)
    copy.write_text(json.dumps([(p.name if p.author_id else "Game", p.source) for p in thread]))
    found = describe(game)
    seat = game.players.filter(alive=True).values_list("seat", flat=True)[0]
    print(json.dumps(found | {"queries": _queries(found["path"], found), "seat": seat}))


def _chatter(game: Game, said: list[tuple[str, str]], chance: Random, through: int) -> None:
    """Stored directly, as the write path would store it: 50,000 posts that way take minutes."""
    room, players = game.rooms.get(key=THREAD), list(game.players.filter(alive=True))
    rows = []
    for number in range(room.last_number + 1, min(room.last_number + POSTS_TO_A_VOTE, through + 1)):
        player, (source, html) = chance.choice(players), said[number % len(said)]
        rows.append(
            Post(
                room=room,
                number=number,
                kind=Post.Kind.PLAYER,
                author_id=player.user_id,
                player=player,
                seat=player.seat,
                phase_id=game.phase_id,
                name=player.name,
                source=source,
                html=html,
                responses=None if number % POSTS_TO_A_REACTION else _reactions(players, chance),
                created_at=timezone.now(),
            )
        )
        room.last_number = room.last_said = number
    Post.objects.bulk_create(rows)
    FoldedPost.objects.bulk_create(FoldedPost(post=p, text=words.fold(p.source)) for p in rows)
    room.save()


def _reactions(players: list[Player], chance: Random) -> dict[str, list[Any]]:
    kinds = chance.sample(Reaction.Kind.values, chance.randint(1, 2))
    given = [
        [kind, [p.name for p in chance.sample(players, chance.randint(1, 3))]] for kind in kinds
    ]
    return {"reactions": given, "replies": []}


def _queries(path: str, found: dict[str, dict[str, str]]) -> int:
    """The most of a first visit, the next page and a rereading, less BEGIN and COMMIT."""
    client = Client(SERVER_NAME="127.0.0.1")
    client.cookies["sessionid"] = next(iter(found["players"].values()))
    refresh()  # A web process reads the site's name in the background, from its start.
    counts = []
    for page in (1, 2, 1):
        with CaptureQueriesContext(connection) as queries:
            client.get(f"{path}?page={page}")
        counts.append(sum(query["sql"] not in ("BEGIN", "COMMIT") for query in queries))
    return max(counts)


main(int(sys.argv[1]), Path(sys.argv[2]))
