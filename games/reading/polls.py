"""Each vote of a game, move by move, and the tally as of any post."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from games.access import Viewer
from games.models import Vote
from games.play.seats.holders import NamesThen
from games.reading.models import Snapshot
from games.reading.phases import PhaseName
from rules_engine.views import Label


@dataclass(frozen=True, slots=True)
class Named:
    """A seat, or no elimination, with only what everyone has been shown of it."""

    name: str
    shown: Label | None = None
    # What the seat is called today, if it has changed hands since.
    now: str = ""

    @property
    def side(self) -> str:
        if self.shown is None:
            return "unflipped"
        return {"town": "town", "gang": "mafia"}.get(self.shown.kind, "other")


Names = dict[int | None, Named]
# The names as of a post: a vote belongs to whoever held the seat then.
NamesAt = Callable[[int], Names]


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


@dataclass(slots=True)
class Poll:
    key: str
    title: str
    snapshots: list[Snapshot]
    rows: list[Row] = field(default_factory=list)

    @property
    def closed(self) -> bool:
        return self.snapshots[-1].closed


@dataclass(frozen=True, slots=True)
class Moment:
    title: str
    snapshot: Snapshot
    # The target, the count and the voters.
    wagons: list[tuple[Named, int, list[Named]]]
    not_voting: list[Named]
    # The posts at which the tally changed before and after.
    earlier: int | None
    later: int | None


def public_names(viewer: Viewer) -> NamesAt:
    table, then = viewer.table, NamesThen(viewer.table)

    @cache
    def named(*called: str) -> Names:
        names: Names = {None: Named(table.narrator.candidate(None))}
        for seat, name, now in zip(viewer.view.seats, called, table.names, strict=True):
            names[seat.number] = Named(name, seat.shown, "" if now == name else now)
        return names

    return lambda number: named(*then.at_post(number))


def weight_on(snapshot: Snapshot, target: int | None) -> int:
    return next((weight for on, _, weight in snapshot.wagons if on == target), 0)


def polls_of(viewer: Viewer, names_at: NamesAt) -> list[Poll]:
    polls = _polls(viewer, Snapshot.objects.filter(game=viewer.game))
    _fill_rows(viewer, polls, names_at)
    return polls


def polls_around(viewer: Viewer, post_number: int) -> list[Poll]:
    """Only the tally at that post and its two neighbours, which is all that `moment_at` needs."""
    snapshots = Snapshot.objects.filter(game=viewer.game)
    then = snapshots.filter(post_number__lte=post_number).last()
    if then is None:
        return []
    before = snapshots.filter(post_number__lt=then.post_number).last()
    after = snapshots.filter(post_number__gt=post_number).first()
    return _polls(viewer, filter(None, [before, then, after]))


def _polls(viewer: Viewer, snapshots: Iterable[Snapshot]) -> list[Poll]:
    phases = {phase.pk: phase for phase in viewer.game.phases.defer("last_state")}
    polls, seen = [], Counter[str]()
    for (phase_id, nth), group in groupby(snapshots, key=lambda s: (s.phase_id, s.poll)):
        phase, taken = phases[phase_id], list(group)
        name = PhaseName(phase.kind, phase.number)
        seen[name.key] += 1
        key = name.key + (f"-{seen[name.key]}" if seen[name.key] > 1 else "")
        vote = taken[0].title.lower() or (f"vote {nth}" if nth > 1 else "")
        mark = " (undone)" if phase.undone else " (reopened)" if phase.reopens_id else ""
        polls.append(Poll(key, f"{name.title}{vote and ', '}{vote}{mark}", taken))
    return polls


def moment_at(polls: list[Poll], names_at: NamesAt, post_number: int) -> Moment | None:
    """None before the first vote has opened. Between two votes, the last one's final count."""
    every = [(poll, snapshot) for poll in polls for snapshot in poll.snapshots]
    so_far = [pair for pair in every if pair[1].post_number <= post_number]
    if not so_far:
        return None
    poll, snapshot = so_far[-1]
    names = names_at(snapshot.post_number if snapshot.closed else post_number)
    changes = [other.post_number for _, other in every]
    return Moment(
        poll.title,
        snapshot,
        [(names[on], weight, [names[v] for v in by]) for on, by, weight in snapshot.wagons],
        [names[seat] for seat in snapshot.not_voting],
        earlier=max((n for n in changes if n < snapshot.post_number), default=None),
        later=min((n for n in changes if n > post_number), default=None),
    )


def _fill_rows(viewer: Viewer, polls: list[Poll], names_at: NamesAt) -> None:
    every = [(poll, snapshot) for poll in polls for snapshot in poll.snapshots]
    changes = [snapshot.post_number for _, snapshot in every]
    votes = Vote.objects.filter(phase__game=viewer.game)
    for number, seat, target, unvote, by_host in votes.values_list(
        "post_number", "player__seat", "target__seat", "unvote", "by_host"
    ):
        place = bisect_left(changes, number)
        if changes[place : place + 1] != [number]:
            continue  # It was cast after the snapshots were read.
        poll, after = every[place]
        names = names_at(number)
        voted = None if unvote else names[target]
        count = weight_on(after, target)
        move = (number, names[seat], voted, count, after.majority, after.hammered)
        poll.rows.append(Row(*move, by_host=by_host))
    for poll, snapshot in every:
        number = snapshot.post_number
        poll.rows += (Row(number, names_at(number)[seat], died=True) for seat in snapshot.died)
    for poll in polls:
        poll.rows.sort(key=lambda row: row.post_number)
