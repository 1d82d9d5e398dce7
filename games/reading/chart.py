"""The shapes of a wagon chart. A lane for each wagon, since lines would hide one another."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from games.reading.names import Named, NamesAt
from games.reading.polls import Poll

# The drawing is stretched to the page's width. Its words are HTML, and so keep their size.
WIDTH = 1000
MARGIN = 2
# A longer poll is drawn from this many of its tallies, and those at which a wagon peaked.
POINTS = 100
FIRST_LANES = 10
# Past this many votes in a lane, all are drawn to a smaller scale.
TALL = 15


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
    closed: bool
    # How many there are, drawn or not.
    wagons: int
    thinned: bool
    votes_a_line: int
    width: int = WIDTH

    @property
    def has_majority(self) -> bool:
        return any(lane.majority for lane in self.lanes)


def chart_of(
    poll: Poll, names_at: NamesAt, latest_post: int, at: int | None, *, every_lane: bool
) -> Chart:
    first, end = poll.changes[0], poll.changes[-1]
    ending = poll.snapshots.filter(post_number=end).latest("pk")
    finals = {target: weight for target, _, weight in ending.wagons}
    # A wagon that rose and fell tells more than a last stray vote.
    peaks = sorted(ending.peaks, key=lambda peak: -peak[1] - finals.get(peak[0], 0))
    drawn = peaks if every_lane else peaks[:FIRST_LANES]

    stride = ceil(len(poll.changes) / POINTS)
    posts = {*poll.changes[::stride], end, *(peak_at for _, _, peak_at in drawn)}
    points = poll.snapshots.filter(post_number__in=posts).values_list(
        "post_number", "wagons", "majority", "closed", named=True
    )
    last = next((point.post_number for point in points if point.closed), max(latest_post, end))

    def across(post_number: int) -> int:
        # Short of the edge, so that the last vote has a step to show.
        return round(0.97 * WIDTH * (min(post_number, last) - first) / max(1, last - first))

    steps = [across(point.post_number) for point in points]
    tallies = [{target: weight for target, _, weight in point.wagons} for point in points]
    majorities = [point.majority for point in points] if poll.opening.has_majority else []
    tall = any(_top(peak, majorities) > TALL for _, peak, _ in drawn)
    plot, names = _Plot(steps, majorities, *((3, 5) if tall else (10, 1))), names_at(last)
    lanes = [
        plot.lane(names[target], [tally.get(target, 0) for tally in tallies], peak, peak_at)
        for target, peak, peak_at in drawn
    ]
    lanes.sort(key=lambda lane: (-lane.final, -lane.peak))
    cursor = across(at) if at and first <= at <= last else None
    return Chart(
        lanes, first, last, cursor, ending.closed, len(peaks), stride > 1, plot.votes_a_line
    )


def _in_reach(peak: int, majorities: Sequence[int]) -> bool:
    return bool(majorities) and 2 * peak >= min(majorities)


def _top(peak: int, majorities: Sequence[int]) -> int:
    return max(peak, *majorities) if _in_reach(peak, majorities) else peak


@dataclass(frozen=True, slots=True)
class _Plot:
    """What the lanes of one chart share."""

    steps: list[int]
    # Empty for a vote that no majority decides.
    majorities: list[int]
    pixels_a_vote: int
    votes_a_line: int

    def lane(self, target: Named, counts: list[int], peak: int, peak_at: int) -> Lane:
        top = _top(peak, self.majorities)
        floor = top * self.pixels_a_vote + MARGIN
        lines = range(floor, 0, -self.votes_a_line * self.pixels_a_vote)
        in_reach = _in_reach(peak, self.majorities)
        return Lane(
            target,
            peak,
            peak_at,
            counts[-1],
            height=floor + MARGIN,
            area=f"{self._stairs(counts, floor)}V{floor}H0Z",
            grid="".join(f"M0 {y}H{WIDTH}" for y in lines),
            majority=self._stairs(self.majorities, floor) if in_reach else "",
        )

    def _stairs(self, values: list[int], floor: int) -> str:
        heights = [floor - value * self.pixels_a_vote for value in values]
        turns = zip(self.steps[1:], heights, heights[1:], strict=False)
        path = "".join(f"H{x}V{y}" for x, before, y in turns if y != before)
        return f"M0 {heights[0]}{path}H{WIDTH}"
