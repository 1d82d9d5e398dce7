"""The shapes of a wagon chart. A lane for each wagon, since lines would hide one another."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.reading.polls import Named, NamesAt, Poll, weight_on

# The drawing is stretched to the page's width. Its words are HTML, and so keep their size.
WIDTH = 1000
PIXELS_A_VOTE = 10
MARGIN = 2


@dataclass(frozen=True, slots=True)
class Lane:
    target: Named
    peak: int
    peak_at: int
    final: int
    height: int
    area: str
    grid: str
    # Empty for a wagon that never got half way there.
    majority: str


@dataclass(frozen=True, slots=True)
class Chart:
    lanes: list[Lane]
    first: int
    last: int
    # Where the post that the reader asked about falls, if it is in this poll.
    cursor: int | None
    width: int = WIDTH

    @property
    def has_majority(self) -> bool:
        return any(lane.majority for lane in self.lanes)


def chart_of(poll: Poll, names_at: NamesAt, latest_post: int, at: int | None) -> Chart:
    first, end = poll.snapshots[0].post_number, poll.snapshots[-1]
    last = next(
        (s.post_number for s in poll.snapshots if s.closed), max(latest_post, end.post_number)
    )

    def across(post_number: int) -> int:
        # Short of the edge, so that the last vote has a step to show.
        return round(0.97 * WIDTH * (min(post_number, last) - first) / max(1, last - first))

    steps = [across(snapshot.post_number) for snapshot in poll.snapshots]
    targets = dict.fromkeys(wagon[0] for snapshot in poll.snapshots for wagon in snapshot.wagons)
    names = names_at(last)
    lanes = [_lane(poll, steps, target, names[target]) for target in targets]
    lanes.sort(key=lambda lane: (-lane.final, -lane.peak))
    return Chart(lanes, first, last, across(at) if at and first <= at <= last else None)


def _lane(poll: Poll, steps: Sequence[int], target: int | None, named: Named) -> Lane:
    counts = [weight_on(snapshot, target) for snapshot in poll.snapshots]
    majorities = [snapshot.majority for snapshot in poll.snapshots]
    peak = max(counts)
    in_reach = poll.snapshots[0].has_majority and 2 * peak >= min(majorities)
    top = max(peak, *majorities) if in_reach else peak
    floor = top * PIXELS_A_VOTE + MARGIN

    def stairs(values: Sequence[int]) -> str:
        heights = [floor - value * PIXELS_A_VOTE for value in values]
        turns = zip(steps[1:], heights, heights[1:], strict=False)
        path = "".join(f"H{x}V{y}" for x, before, y in turns if y != before)
        return f"M0 {heights[0]}{path}H{WIDTH}"

    return Lane(
        named,
        peak,
        poll.snapshots[counts.index(peak)].post_number,
        counts[-1],
        height=floor + MARGIN,
        area=f"{stairs(counts)}V{floor}H0Z",
        grid="".join(f"M0 {floor - votes * PIXELS_A_VOTE}H{WIDTH}" for votes in range(top + 1)),
        majority=stairs(majorities) if in_reach else "",
    )
