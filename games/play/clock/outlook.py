"""The deadline that each of a host's choices would lead to.

With fixed times of day, a delay of an hour or two can put one off by a whole day.
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.access import Viewer
from games.core.fixed_times import LATE, FixedTime
from games.core.timekeeping import schedule_of
from games.models import Schedule
from games.play.clock.coming_deadlines import (
    before_next,
    forecast,
    house_of,
    next_deadline,
    phase_end,
    phase_of,
)
from games.play.clock.night_preview import next_dawn, night_preview
from games.table import Table
from rules_engine.game.state import Phase
from rules_engine.lengths import has_nights, hours_after_vote, phases_after
from rules_engine.moments import is_one_vote
from rules_engine.rules.short_days import within_reason
from rules_engine.text.words import duration

_MINUTE = timedelta(minutes=1)
_MINUTES_TO_TRY = range(27 * 60)


@dataclass(frozen=True, slots=True)
class Leap:
    """The longest delay that keeps a deadline's day, and where a longer one puts it."""

    after: timedelta
    to: datetime

    @property
    def grace(self) -> str:
        return duration(self.after / timedelta(hours=1))


@dataclass(frozen=True, slots=True)
class Ending:
    phase: Phase
    at: datetime
    leap: Leap | None = None


@dataclass(frozen=True, slots=True)
class HoldOutlook:
    """For the phase after the night: with no further wait, and with all of it."""

    at_once: Ending
    at_the_limit: datetime
    limit: str


class Outlook:
    def __init__(self, table: Table) -> None:
        self.table, self.game = table, table.game
        self.house, self.schedule = house_of(table), schedule_of(table.game)
        self.now = timezone.now()

    def if_resumed(self) -> Ending:
        return Ending(self.table.state.phase, next_deadline(self.table) + self._rest())

    def if_paused(self) -> Ending:
        running = self.if_resumed()
        fixed = FixedTime.of(self.schedule, running.phase.kind)
        if self.game.result_held or not (fixed and fixed.has_just_come(running.at)):
            return running
        leap = _leap(running.at, lambda pause: fixed.delayed(running.at, pause))
        return Ending(running.phase, running.at, leap)

    def if_extended(self, hours: float = 0) -> tuple[Ending, Ending | None]:
        """The running phase, and the next."""
        running = self.if_resumed()
        end = running.at + timedelta(hours=hours)
        return Ending(running.phase, end), self._after(running.phase, end)

    def if_ended(self) -> Ending | None:
        return self._after(self.table.state.phase, self.now + self._rest())

    def if_held(self, hours: float) -> HoldOutlook | None:
        """A hold that has begun has its own limit, whatever `hours` is."""
        if self.game.finished or not has_nights(self.house):
            return None
        night, held = next_dawn(self.table), is_night_held(self.table)
        coming = forecast(self.table, self.house, self.schedule, [], through=str(night))
        closes = next((row.ends_at for row in coming if row.phase == night), self.now)
        start, wait = (self.now, closes - self.now) if held else (closes, timedelta(hours=hours))
        phase = self._following(night)

        def end(delay: timedelta) -> datetime:
            return phase_end(self.house, self.schedule, phase, start + delay, after_hold=True)

        at_once = phase_end(self.house, self.schedule, phase, start, after_hold=held)
        leap = _leap(at_once, end) if FixedTime.of(self.schedule, phase.kind) else None
        ending = Ending(phase, at_once, leap if leap and leap.after < wait else None)
        return HoldOutlook(ending, end(wait), duration(hours))

    def _after(self, ended: Phase, start: datetime) -> Ending | None:
        if is_one_vote(self.house):
            return None
        phase = self._following(ended)

        def end(delay: timedelta) -> datetime:
            return phase_end(self.house, self.schedule, phase, start + delay, after_hold=False)

        at = end(timedelta())
        return Ending(
            phase, at, _leap(at, end) if FixedTime.of(self.schedule, phase.kind) else None
        )

    def _following(self, phase: Phase) -> Phase:
        is_running = phase == phase_of(self.table)
        return next(phases_after(self.house, before_next(self.table) if is_running else phase))

    def _rest(self) -> timedelta:
        return timedelta(hours=hours_after_vote(self.table.state))


def is_night_held(table: Table) -> bool:
    """Or a round. Not the dusk of a day."""
    return table.game.result_held and table.state.phase.has_orders


def night_context(viewer: Viewer) -> dict[str, Any]:
    outlook = Outlook(viewer.table)
    return {
        "night": next_dawn(viewer.table),
        "night_held": is_night_held(viewer.table),
        "preview": night_preview(viewer),
        "hold": outlook.if_held(
            within_reason(outlook.house, (outlook.schedule or Schedule()).hold_hours)
        ),
    }


def _leap(usual: datetime, end: Callable[[timedelta], datetime]) -> Leap:
    first = bisect_right(_MINUTES_TO_TRY, usual + LATE, key=lambda minutes: end(minutes * _MINUTE))
    return Leap(max(first - 1, 0) * _MINUTE, end(first * _MINUTE))
