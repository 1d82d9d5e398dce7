"""Games in which much voting has been done: `many_votes SEATS,DAYS,VOTES ...`."""

import json
import sys
from random import Random

from django.utils import timezone

from benchmarks.inside.tables import analyse, seat_a_table_of, session_of
from games.access import THREAD
from games.core.lock import Move
from games.models import Game, Post, Vote
from games.play.clock import clock
from games.reading.models import Snapshot
from games.reading.snapshots import peaks_after
from rules_engine.ballots import wagons


def _game(seats: int, days: int, votes: int) -> dict[str, str]:
    game = seat_a_table_of(seats, f" {days} {votes}", hammer=False)
    for day in range(1, days + 1):
        while str(game.phase) != f"Day {day}" and game.owner:
            clock.end_phase(Move.now(game, game.owner))
            game.refresh_from_db()
        _vote(game, votes // days, Random(day))
    reader = game.players.filter(alive=True)[0].user
    return {"path": game.get_absolute_url(), "session": session_of(reader)}


def _vote(game: Game, times: int, chance: Random) -> None:
    """Stored directly, as the write path would store them: that way they take minutes."""
    room, players = game.rooms.get(key=THREAD), list(game.players.filter(alive=True))
    tallies = list(Snapshot.objects.filter(phase=game.phase_id))
    posts, votes, standing = list[Post](), list[Vote](), dict[int, int]()
    # A few draw most of the votes, and anyone may draw one.
    suspicion = [1 / rank for rank in range(1, len(players) + 1)]
    while len(votes) < times:
        voter, [target] = chance.choice(players), chance.choices(players, suspicion)
        if standing.get(voter.seat) == target.seat:
            continue
        standing[voter.seat] = target.seat
        number = room.last_number = room.last_said = room.last_number + 1
        whose, text = {"player": voter, "phase_id": game.phase_id}, f"/vote {target.name}"
        said = {"source": text, "html": text, "name": voter.name, "created_at": timezone.now()}
        posts.append(Post(room=room, number=number, kind=Post.Kind.PLAYER, **whose, **said))
        votes.append(Vote(target=target, post_number=number, **whose))
        tally = Snapshot(
            game=game,
            phase_id=game.phase_id,
            poll=1,
            post_number=number,
            wagons=[[w.target, list(w.voters), w.weight] for w in wagons(list(standing.items()))],
            not_voting=[player.seat for player in players if player.seat not in standing],
            majority=tallies[0].majority,
            hammer=False,
        )
        tally.peaks = peaks_after(tallies[-1].peaks, tally)
        tallies.append(tally)
    Post.objects.bulk_create(posts)
    Vote.objects.bulk_create(votes)
    Snapshot.objects.bulk_create(tally for tally in tallies if tally.pk is None)
    room.save()


def main(shapes: list[str]) -> None:
    games = [_game(*map(int, shape.split(","))) for shape in shapes]
    analyse()
    print(json.dumps(games))


main(sys.argv[1:])
