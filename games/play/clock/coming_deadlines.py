"""A game's coming deadlines, and for how many of its players each falls at night."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from games.core.fixed_times import FixedTime, asleep_at, zone_named
from games.core.timekeeping import schedule_of
from games.models import Game, Holder, Schedule
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine.game.state import PHASE_CLOCK, Phase
from rules_engine.lengths import hours_after_vote, phases_after
from rules_engine.moments import is_one_vote
from rules_engine.phases import next_phase
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import duration

FORECAST_PHASES = 6


@dataclass(frozen=True, slots=True)
class Coming:
    phase: Phase
    ends_at: datetime
    # Empty for the phase that is running.
    length: str
    asleep: int


def house_of(table: Table) -> HouseRules:
    return table.dealer.rules.options if table.game.in_signup else table.state.house


def phase_of(table: Table) -> Phase | None:
    return None if table.game.in_signup else table.state.phase


def before_next(table: Table) -> Phase | None:
    """The phase to count on from: the running one, or the next if the host leaves that out."""
    now = phase_of(table)
    return next_phase(table.state.house, now) if now and table.state.skip_next else now


def player_zones(game: Game) -> list[ZoneInfo]:
    """For counting only: where a player lives is their own business."""
    names: Iterable[str]
    if game.in_signup:
        names = game.signups.filter(backup=False).values_list("user__time_zone", flat=True)
        partners = game.members.filter(standing="in").values_list("user__time_zone", flat=True)
        names = [*names, *partners] if game.hydras else names
    elif game.masked:
        # Those who were dealt in: a count that moved with a seat would give away its zone.
        first = Holder.objects.filter(player__game=game, came_in="").values("user")
        kept = game.players.filter(holders=None).values("user")
        dealt = User.objects.filter(
            Q(pk__in=first) | Q(pk__in=kept) | Q(pk__in=game.members.values("user"))
        )
        names = dealt.values_list("time_zone", flat=True)
    else:
        seated = Q(pk__in=game.players.filter(alive=True).values("user"))
        seated |= Q(pk__in=game.members.filter(standing="in", player__alive=True).values("user"))
        names = User.objects.filter(seated).values_list("time_zone", flat=True)
    return [zone_named(name) for name in names]


def next_deadline(table: Table) -> datetime:
    """As it would be if a paused game resumed now."""
    game, now = table.game, timezone.now()
    due_at = game.deadlines.get(clock=PHASE_CLOCK).due_at
    if not game.paused_at:
        return due_at
    phase, rest = table.state.phase, timedelta(hours=hours_after_vote(table.state))
    fixed = FixedTime.of(schedule_of(game), phase.kind)
    if game.result_held or not fixed:
        return due_at + (now - game.paused_at)
    if game.confirming:
        length = timedelta(hours=table.state.house.hours(phase.kind, phase.number))
        return max(fixed.ends_whole(now, length) - rest, now + length / 4)
    return fixed.delayed(due_at + rest, now - game.paused_at) - rest


def phase_end(
    house: HouseRules, schedule: Schedule | None, phase: Phase, start: datetime, *, after_hold: bool
) -> datetime:
    length = timedelta(hours=house.hours(phase.kind, phase.number))
    if fixed := FixedTime.of(schedule, phase.kind):
        return fixed.ends_whole(start, length) if after_hold else fixed.ends(start, length)
    return start + length


def forecast(
    table: Table,
    house: HouseRules,
    schedule: Schedule | None,
    zones: list[ZoneInfo],
    *,
    due_at: datetime | None = None,
    through: str = "",
) -> list[Coming]:
    """If every phase runs to its deadline, and a game in sign-up starts now.

    `due_at` stands in for the running deadline. The list goes on as far as the phase `through`.
    """
    rows, end, now = [], timezone.now(), phase_of(table)
    if now:
        end = due_at or next_deadline(table)
        end += timedelta(hours=hours_after_vote(table.state))
        rows.append(Coming(now, end, "", asleep_at(end, zones)))
    for phase in islice(
        phases_after(house, before_next(table)), 1 - len(rows) if is_one_vote(house) else 100
    ):
        start, held = end, table.game.result_held and len(rows) == 1
        end = phase_end(house, schedule, phase, start, after_hold=held)
        hours = (end - start) / timedelta(hours=1)
        rows.append(Coming(phase, end, duration(hours), asleep_at(end, zones)))
    wanted = next((n + 1 for n, row in enumerate(rows) if str(row.phase) == through), 0)
    return rows[: max(wanted, FORECAST_PHASES)]


def schedule_rules(game: Game) -> list[str]:
    """The fixed times, in sentences for everyone."""
    schedule = schedule_of(game)
    if schedule is None:
        return []
    rounds = house_of(Table(game)).rounds
    times = {"Rounds" if rounds else "Days": schedule.day_ends_at}
    if not rounds:
        times["Nights"] = schedule.night_ends_at
    zone = schedule.time_zone.replace("_", " ")
    found = [f"{kind} end at {at:%H:%M}, {zone} time." for kind, at in times.items() if at]
    if found:
        found.append("Such a phase runs its length, and then on to that time of day.")
    return found
