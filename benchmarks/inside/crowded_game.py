"""A game with a long thread and a long mafia chat, for one player to attack: `crowded_game`."""

import json
from random import Random

from django.utils import timezone

from benchmarks.floods import CROWD
from benchmarks.inside.tables import analyse, describe, seat_a_game
from benchmarks.talk import talk
from games import markup
from games.access import THREAD
from games.models import Game, Post
from games.practice.starting import start_practice
from games.reading import words
from games.reading.models import FoldedPost
from games.table import Table
from mafiasite.accounts.models import User

POSTS = {THREAD: 15_000, "mafia": 5_000}


def main() -> None:
    game, chance = seat_a_game(0), Random(1)
    said = [(text, markup.parse(text).html) for text in (talk(chance) for _ in range(997))]
    table = Table(game)
    gang = [name for seat, name in enumerate(table.names) if table.state.gang(seat)]
    for key, posts in POSTS.items():
        _fill(game, key, gang[0], [chance.choice(said) for _ in range(posts)])
    practice = [_practice(User.objects.get(username=gang[0]), number) for number in range(3)]
    analyse()
    print(json.dumps(describe(game) | {"gang": gang, "practice": practice}))


def _practice(user: User, number: int) -> list[str]:
    """The address and turn of a game of as many bots as there may be."""
    setup = {"name": f"Bots {number}", "ruleset": "modern", "roles": CROWD}
    game = start_practice(user, json.dumps(setup), watching=True)
    return [game.get_absolute_url(), game.turn]


def _fill(game: Game, key: str, name: str, said: list[tuple[str, str]]) -> None:
    room, _ = game.rooms.get_or_create(key=key)
    player = game.players.get(name=name)
    alike = {"room": room, "kind": Post.Kind.PLAYER, "phase": game.phase, "name": name}
    alike |= {"player": player, "seat": player.seat, "author": player.user}
    rows = Post.objects.bulk_create(
        Post(number=number, source=source, html=html, created_at=timezone.now(), **alike)
        for number, (source, html) in enumerate(said, room.last_number + 1)
    )
    folded = {source: words.fold(source) for source, _ in set(said)}
    FoldedPost.objects.bulk_create(FoldedPost(post=p, text=folded[p.source]) for p in rows)
    room.last_number = room.last_said = rows[-1].number
    room.save()


main()
