"""When a day was open for play. Pauses, outages and the gap before an undo are no part of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.models import Game, Phase
from games.table import Table
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.lengths import hours_after_vote

Span = tuple[datetime, datetime]


@dataclass(frozen=True, slots=True)
class Day:
    """A day or a round, over all the rows that an undo has given it."""

    phase: Phase
    ids: list[int]
    began_at: datetime
    # Its length by the house rules.
    planned: timedelta
    played: list[Span]
    # What is still to come, if it runs to its deadline.
    ahead: list[Span]

    @property
    def left(self) -> timedelta:
        return length(self.ahead)

    def share(self, spans: Iterable[Span]) -> float:
        """How much of a full day these are. A longer day is no more than a full one."""
        return length(spans) / max(self.planned, length(self.played) + self.left)


def day_of(table: Table, phase: Phase, now: datetime) -> Day:
    game = table.game
    same = game.phases.filter(kind=phase.kind, number=phase.number, undone=False)
    rows = list(same.defer("last_state")) or [phase]
    first, last = rows[0], rows[-1]
    spans = [(row.started_at, row.ended_at or now) for row in rows]
    played = without(_forwards(spans), _forwards(_stops(game, now)))
    planned = timedelta(hours=table.state.house.hours(phase.kind, phase.number))
    ahead = []
    if last.ended_at is None and (deadline := game.deadlines.filter(clock=PHASE_CLOCK).first()):
        left = max(deadline.due_at - (game.paused_at or now), timedelta())
        left += timedelta(hours=hours_after_vote(table.state))
        ahead = [(now, now + left)]
    return Day(last, [row.pk for row in rows], first.started_at, planned, played, ahead)


def length(spans: Iterable[Span]) -> timedelta:
    return sum((end - start for start, end in spans), timedelta())


def without(spans: Iterable[Span], gaps: Iterable[Span]) -> list[Span]:
    kept = list(spans)
    for gap_start, gap_end in gaps:
        halves = [((start, min(end, gap_start)), (max(start, gap_end), end)) for start, end in kept]
        kept = [(start, end) for pair in halves for start, end in pair if start < end]
    return kept


def _forwards(spans: Iterable[Span]) -> list[Span]:
    """One can end before it starts, if the machine's clock was put back."""
    return [(start, end) for start, end in spans if start <= end]


def _stops(game: Game, now: datetime) -> list[Span]:
    entries = game.log.filter(command__type__in=["Pause", "Halt", "Resume", "Outage"])
    stops, paused_at = [], None
    for at, command in entries.values_list("at", "command"):
        if command["type"] == "Outage":
            stops.append((at - timedelta(seconds=command["seconds"]), at))
        elif command["type"] == "Resume":
            stops.append((paused_at or at, at))
            paused_at = None
        else:
            paused_at = paused_at or at
    return [*stops, (game.paused_at, now)] if game.paused_at else stops
