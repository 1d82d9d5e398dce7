"""Deadlines at a fixed time of day. Pure arithmetic, all of it in UTC."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from games.models import Schedule

# How late the sweep can be without it counting as an outage.
LAG = timedelta(minutes=5)
# A deadline may run this far past its time of day, sooner than wait a whole day for the next.
LATE = timedelta(hours=1) + LAG
# When people sleep, by their own clocks.
BEDTIME, MORNING = time(23), time(7)

_DAY = timedelta(days=1)
# Longer than any change of the clocks.
_BEFORE_A_CHANGE = timedelta(hours=3)


@dataclass(frozen=True, slots=True)
class FixedTime:
    at: time
    zone: ZoneInfo

    @classmethod
    def of(cls, schedule: Schedule | None, kind: str) -> Self | None:
        """When this kind of phase ends, unless it goes by its length alone."""
        if schedule is None:
            return None
        at = schedule.night_ends_at if kind == "night" else schedule.day_ends_at
        return None if at is None else cls(at, zone_named(schedule.time_zone))

    def on(self, day: date) -> datetime:
        """A repeated time is its first coming. A skipped one is read by the clock before."""
        return datetime.combine(day, self.at, self.zone).astimezone(UTC)

    def first_from(self, moment: datetime) -> datetime:
        today = moment.astimezone(self.zone).date()
        return next(due for n in range(-1, 3) if (due := self.on(today + n * _DAY)) >= moment)

    def has_just_come(self, moment: datetime) -> bool:
        return self.first_from(moment - LATE) <= moment

    def ends(self, start: datetime, length: timedelta) -> datetime:
        """The end of a phase. One that began a little late makes that up, and is not put off."""
        earliest = self._by_the_clock(start, length) - min(LATE, length / 4)
        return self.first_from(max(earliest, start + length / 4))

    def ends_whole(self, start: datetime, length: timedelta) -> datetime:
        """The end of a phase that is owed all of its length."""
        return self.not_before(max(self._by_the_clock(start, length), start + length / 2))

    def not_before(self, moment: datetime) -> datetime:
        return moment if self.has_just_come(moment) else self.first_from(moment)

    def delayed(self, end: datetime, by: timedelta) -> datetime:
        """After a pause or an outage. An end that was set by hand just moves."""
        return self.not_before(end + by) if self.has_just_come(end) else end + by

    def steadied(self, start: datetime, length: timedelta) -> datetime:
        """The end of a further vote, which stays at the time of day if that is where it leads."""
        end = start + length
        play = min(LAG + abs(self._change(start, end)), length / 4)
        nearest = self.first_from(end - play)
        return nearest if nearest <= end + play else end

    def _by_the_clock(self, start: datetime, length: timedelta) -> datetime:
        """An hour that the clocks skip counts as played."""
        return start + length - max(self._change(start, start + length), timedelta())

    def _change(self, start: datetime, end: datetime) -> timedelta:
        # From before the start, which may itself be a skipped time that fell late.
        first, last = (
            moment.astimezone(self.zone).utcoffset() or timedelta()
            for moment in (start - _BEFORE_A_CHANGE, end)
        )
        return last - first


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:  # A name that an update of the zone database dropped.
        return ZoneInfo("UTC")


def asleep_at(moment: datetime, zones: Iterable[ZoneInfo]) -> int:
    return sum(not MORNING <= moment.astimezone(zone).time() < BEDTIME for zone in zones)
