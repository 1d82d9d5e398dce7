"""Puts the engine's clocks on the calendar: fixed times of day, and more time for late votes."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F

from games.core import notices
from games.core.fixed_times import FixedTime
from games.core.locked_game import LockedGame
from games.models import Game, Schedule
from rules_engine import events
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.lengths import hours_after_vote
from rules_engine.text.words import duration


def follow_step(locked: LockedGame, happened: Sequence[events.Event], *, was_held: bool) -> None:
    """After a step's clocks are stored, and before they are announced."""
    game, wound = locked.game, _wound(happened)
    if locked.state.wait and locked.state.wait.then == "play":
        return  # A hold that it cut into is taken up again afterwards.
    if locked.state.dusk is not None:
        game.held_turn = game.turn
        return  # The deadline is the limit of the wait, which no time of day moves.
    if wound or not game.result_held:
        game.held_turn = ""
    else:
        # A repair may complete the orders, which must not bring a held dawn forward.
        game.deadlines.exclude(clock=PHASE_CLOCK).delete()
    if any(isinstance(event, events.Reopened) for event in happened):
        return  # The host has just chosen this deadline.
    if not (wound and game.running and (fixed := _fixed_time(locked))):
        return
    start, rest = game.paused_at or locked.now, _rest(locked)
    length = timedelta(hours=wound.hours) + rest
    if not any(isinstance(event, events.PhaseBegan) for event in happened):
        end = fixed.steadied(start, length)
    else:
        end = fixed.ends_whole(start, length) if was_held else fixed.ends(start, length)
    # The first of a day's votes takes up the difference, if it is long enough to.
    if end - rest > start:
        _set(locked, end - rest)


def return_to_fixed_time(locked: LockedGame, given_back: timedelta) -> None:
    """After a pause or an outage has moved the deadline. One that was set by hand just moves.

    `given_back` is negative if the machine's clock was put back.
    """
    game = locked.game
    if game.result_held or not (fixed := _fixed_time(locked)):
        return
    rest, deadline = _rest(locked), game.deadlines.get(clock=PHASE_CLOCK)
    before = deadline.due_at - given_back
    if not fixed.has_just_come(before + rest):
        return
    way = 1 if given_back >= timedelta() else -1
    owed = deadline.due_at - timedelta(seconds=abs(deadline.rounded_seconds))
    # A clock that is changed and then corrected must not be rounded up to a further day.
    corrects = deadline.rounded_seconds * way < 0 and owed > locked.now
    deadline.due_at = fixed.not_before((owed if corrects else deadline.due_at) + rest) - rest
    if corrects and deadline.due_at == before:
        way = -way  # The earlier rounding has taken this up, and the rest of it still stands.
    deadline.rounded_seconds = way * (deadline.due_at - owed).total_seconds()
    deadline.save(update_fields=["due_at", "rounded_seconds"])


def begin_afresh(locked: LockedGame) -> None:
    """For a first phase whose clock has stood still while the roles were confirmed."""
    if fixed := _fixed_time(locked):
        phase, rest = locked.state.phase, _rest(locked)
        length = timedelta(hours=locked.state.house.hours(phase.kind, phase.number))
        _set(locked, max(fixed.ends_whole(locked.now, length) - rest, locked.now + length / 4))


def extend_for_late_vote(locked: LockedGame, happened: Sequence[events.Event]) -> None:
    """Only for a vote that everyone saw, and whatever it did to the count, which may be secret."""
    house = locked.state.house
    moved = (isinstance(e, events.Voted | events.Unvoted) and e.audience.public for e in happened)
    if not (house.late_vote_minutes and locked.game.running and any(moved)) or _wound(happened):
        return
    deadline = locked.game.deadlines.get(clock=PHASE_CLOCK)
    left_to_give = house.late_cap_minutes - deadline.late_minutes
    minutes = min(house.late_extension_minutes, left_to_give)
    left = deadline.due_at - locked.arrived_at
    if minutes <= 0 or left > timedelta(minutes=house.late_vote_minutes):
        return
    locked.game.deadlines.filter(clock=PHASE_CLOCK).update(
        due_at=F("due_at") + timedelta(minutes=minutes), late_minutes=F("late_minutes") + minutes
    )
    more = duration(minutes / 60)
    locked.log_host_act("LateVote", f"A late vote added {more} to {locked.game.phase}.")
    further = "That is the last extension."
    if left_to_give > minutes:
        further = f"Late votes can add {duration((left_to_give - minutes) / 60)} more."
    text = f"A vote moved just before the deadline, which is put back by {more}. {further}"
    notices.announce(locked, "A late vote", text, with_deadline=True)


def _wound(happened: Sequence[events.Event]) -> events.ClockSet | None:
    sets = (e for e in reversed(happened) if isinstance(e, events.ClockSet))
    return next((event for event in sets if event.clock == PHASE_CLOCK), None)


def _fixed_time(locked: LockedGame) -> FixedTime | None:
    schedule = schedule_of(locked.game)
    return FixedTime.of(schedule, locked.state.phase.kind) if schedule else None


def _rest(locked: LockedGame) -> timedelta:
    return timedelta(hours=hours_after_vote(locked.state))


def _set(locked: LockedGame, due_at: datetime) -> None:
    locked.game.deadlines.filter(clock=PHASE_CLOCK).update(due_at=due_at)


def schedule_of(game: Game) -> Schedule | None:
    return Schedule.objects.filter(game=game).first()
