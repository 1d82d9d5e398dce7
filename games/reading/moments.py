"""The tally as of any post."""

from dataclasses import dataclass

from games.access import Viewer
from games.reading.models import Snapshot
from games.reading.names import Named, NamesAt
from games.reading.polls import title_of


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


def moment_at(viewer: Viewer, names_at: NamesAt, post_number: int) -> Moment | None:
    """None before the first vote has opened. Between two votes, the last one's final count."""
    snapshots = Snapshot.objects.filter(game=viewer.game).defer("peaks")
    then = snapshots.filter(post_number__lte=post_number).last()
    if then is None:
        return None
    before = snapshots.filter(post_number__lt=then.post_number).last()
    after = snapshots.filter(post_number__gt=post_number).first()
    # A final count does not say what its vote was called.
    same_poll = before and (before.phase_id, before.poll) == (then.phase_id, then.poll)
    phase = viewer.game.phases.defer("last_state").get(pk=then.phase_id)
    names = names_at(then.post_number if then.closed else post_number)
    return Moment(
        title_of(phase, before if before and same_poll else then),
        then,
        [(names[on], weight, [names[v] for v in by]) for on, by, weight in then.wagons],
        [names[seat] for seat in then.not_voting],
        earlier=before.post_number if before else None,
        later=after.post_number if after else None,
    )
