"""A stretch of one poll, move by move."""

from dataclasses import dataclass

from games.models import Vote
from games.reading.models import Snapshot
from games.reading.names import Named, NamesAt
from games.reading.polls import Poll


@dataclass(frozen=True, slots=True)
class Row:
    """A vote, an unvote (which has no target) or a death."""

    post_number: int
    who: Named
    target: Named | None = None
    # The size of the target's wagon just afterwards.
    count: int = 0
    majority: int = 0
    hammered: bool = False
    died: bool = False
    by_host: bool = False


def moves_of(poll: Poll, names_at: NamesAt, first: int, last: int) -> list[Row]:
    """From one post to another, both included."""
    game, stretch = poll.opening.game_id, {"post_number__range": (first, last)}
    tallies = Snapshot.objects.filter(game=game, **stretch).values_list(
        "post_number", "phase", "poll", "wagons", "majority", "hammered", "died", named=True
    )
    ours = (poll.opening.phase_id, poll.opening.poll)
    # One post can end a poll and open the next. Its vote belongs to the first tally that it made.
    made = {tally.post_number: tally for tally in reversed(tallies)}
    rows = []
    for number, seat, target, unvote, by_host in Vote.objects.filter(
        phase__game=game, **stretch
    ).values_list("post_number", "player__seat", "target__seat", "unvote", "by_host"):
        if (after := made.get(number)) and (after.phase, after.poll) == ours:
            names = names_at(number)
            voted = None if unvote else names[target]
            count = next((weight for on, _, weight in after.wagons if on == target), 0)
            move = (number, names[seat], voted, count, after.majority, after.hammered)
            rows.append(Row(*move, by_host=by_host))
    rows += (
        Row(tally.post_number, names_at(tally.post_number)[seat], died=True)
        for tally in tallies
        if (tally.phase, tally.poll) == ours
        for seat in tally.died
    )
    return sorted(rows, key=lambda row: row.post_number)
