"""A host's hand on the clock. Each change is logged and announced."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.access import Viewer
from games.access.rights import may_cut_short
from games.access.staff import PLAYS_IN_IT, staff_controls
from games.core import notices, timekeeping
from games.core.dawn import reach_deadline
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError, require_host
from games.core.steps import attempt, store_step
from games.play.seats.open_seats import seats_in_turbos
from games.play.signups import confirmation
from games.play.votes.votes import require_open
from rules_engine import CallDraw
from rules_engine.game.state import GRACE_CLOCK, PHASE_CLOCK
from rules_engine.rules.house_rules import MAX_HOURS
from rules_engine.text.words import duration

LONGEST = timedelta(hours=MAX_HOURS)


def extend(move: Move, hours: float) -> None:
    with writing(move) as locked:
        who = _require_clock(locked, move)
        require_open(locked.game)
        by = timedelta(hours=hours)
        if hours < 0:
            _require_neutral_clock(locked, move)
        due_at = locked.game.deadlines.get(clock=PHASE_CLOCK).due_at
        if due_at + by <= (locked.game.paused_at or locked.now):
            raise RefusedError("That is more time than is left. You can end the phase instead.")
        _shift(locked, by)
        change = f"adds {duration(hours)} to" if hours > 0 else f"takes {duration(-hours)} from"
        text = f"{who} {change} {locked.game.phase}."
        notices.announce(locked, "A new deadline", text, with_deadline=True)


def shortening(viewer: Viewer, hours: float) -> str:
    """What to ask before time is taken away. Empty if none is, or if `extend` would refuse."""
    game = viewer.game
    deadline = game.deadlines.filter(clock=PHASE_CLOCK).first()
    if hours >= 0 or deadline is None or not may_cut_short(viewer):
        return ""
    left = (deadline.due_at - (game.paused_at or timezone.now())) / timedelta(hours=1) + hours
    if left <= 0:
        return ""
    return f"Take {duration(-hours)} from {game.phase}? That leaves {duration(left)}."


def move_deadline(move: Move, due_at: datetime) -> None:
    with writing(move) as locked:
        who = _require_clock(locked, move, staff_too=True)
        if locked.game.paused_at:
            raise RefusedError("The game is paused. Resume it before you set its deadline.")
        if not locked.now < due_at <= locked.now + LONGEST:
            raise RefusedError(f"Choose a time within the next {LONGEST.days} days.")
        require_open(locked.game)
        was = locked.game.deadlines.get(clock=PHASE_CLOCK).due_at
        # A form shows the deadline to the minute or the second, and sends that back.
        if due_at in (was, was.replace(microsecond=0), was.replace(second=0, microsecond=0)):
            raise RefusedError("That is the deadline already, so nothing was changed.")
        by = due_at - was
        if by < timedelta() and locked.viewer.runs_clock:
            _require_neutral_clock(locked, move)
        _shift(locked, by)
        text = f"{who} moved the deadline of {locked.game.phase}."
        notices.announce(locked, "A new deadline", text, with_deadline=True)


def pause(move: Move) -> None:
    with writing(move) as locked:
        who = _require_clock(locked, move, staff_too=True)
        if locked.game.paused_at:
            raise RefusedError("The game is already paused.")
        locked.game.paused_at = locked.arrived_at  # The deadline may have passed while it waited.
        locked.game.save(update_fields=["paused_at"])
        locked.log({"type": "Pause"})
        text = f"{who} stopped the clock. Posts, votes and orders wait; private chats stay open."
        notices.announce(locked, "The game is paused", text)


def resume(move: Move) -> None:
    with writing(move) as locked:
        who = _require_clock(locked, move, staff_too=True)
        game = locked.game
        if not game.paused_at:
            raise RefusedError("The game is not paused.")
        if game.confirming:
            confirmation.start_anyway(locked, who)
            return
        if game.turbo:
            _require_players_free(locked)
        game.deadlines.update(due_at=F("due_at") + (locked.now - game.paused_at))
        game.timers.update(due_at=F("due_at") + (locked.now - game.paused_at))
        timekeeping.return_to_fixed_time(locked, locked.now - game.paused_at)
        game.paused_at = None
        game.save(update_fields=["paused_at"])
        locked.log({"type": "Resume"})
        text = f"{who} restarted the clock, with the time that was left."
        notices.announce(locked, "The game goes on", text, with_deadline=True)


def _require_players_free(locked: LockedGame) -> None:
    """A pause lets them join the list, and nobody can play two turbos at once."""
    living = locked.game.players.filter(alive=True).values("user")
    elsewhere = seats_in_turbos().filter(user__in=living).order_by("game", "seat")
    if busy := [f"{seat.name} is playing in {seat.game}" for seat in elsewhere]:
        raise RefusedError(f"{'; '.join(busy)}. Resume it once they are out, or delete it.")


def end_phase(move: Move) -> None:
    """As if the deadline passed now, so a tie can still extend the day."""
    with writing(move) as locked:
        _require_neutral_clock(locked, move)
        if locked.game.paused_at:
            raise RefusedError("The game is paused. Resume it before you end the phase.")
        if not locked.game.result_held:
            text = f"The host brings the deadline of {locked.game.phase} forward."
            notices.announce(locked, "", text)
        reach_deadline(locked)
        if locked.game.result_held:
            locked.log_host_act("CloseEarly", f"Closed {locked.game.phase} before its deadline.")


def call_draw(move: Move) -> None:
    with writing(move) as locked:
        _require_neutral_clock(locked, move)
        outcome = attempt(locked, CallDraw())
        notices.announce(locked, "", "The host calls a draw.")
        store_step(locked, CallDraw(), outcome)


def _require_clock(locked: LockedGame, move: Move, *, staff_too: bool = False) -> str:
    """Returns how to name the mover in public: staff might be playing, so they go by name."""
    if not locked.viewer.runs_clock:
        require_host(staff_too and move.user.is_staff)
        if not staff_controls(move.user, locked.game.pk):
            raise RefusedError(PLAYS_IN_IT)
    if locked.game.in_signup:
        raise RefusedError("The game has not started.")
    require_same_phase(locked, move)
    return "The host" if locked.viewer.runs_clock else f"{move.user}, of the site's staff,"


def _require_neutral_clock(locked: LockedGame, move: Move) -> None:
    _require_clock(locked, move)
    if not may_cut_short(locked.viewer):
        raise RefusedError("You are playing, so you cannot end a phase or the game early.")


def _shift(locked: LockedGame, by: timedelta) -> None:
    # A night whose orders are all in would otherwise end early in spite of the extra time.
    clocks = [PHASE_CLOCK, GRACE_CLOCK] if by > timedelta() else [PHASE_CLOCK]
    locked.game.deadlines.filter(clock__in=clocks).update(due_at=F("due_at") + by)
    locked.log({"type": "MoveDeadline", "seconds": by.total_seconds()})
