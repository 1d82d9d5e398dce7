"""A host's hand on the clock. Each change is logged and announced."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from games.access import Viewer
from games.access.rights import may_cut_short
from games.access.staff import PLAYS_IN_IT, staff_controls
from games.actions import confirmation, notices, timekeeping
from games.actions.dawn import reach_deadline
from games.actions.path import Move, require_same_phase, writing
from games.actions.record import attempt, record
from games.actions.refusals import RefusedError, require_host
from games.actions.votes import require_open
from games.actions.write import Write
from rules_engine import CallDraw
from rules_engine.game.state import GRACE_CLOCK, PHASE_CLOCK
from rules_engine.rules.house_rules import MAX_HOURS
from rules_engine.text.words import duration

LONGEST = timedelta(hours=MAX_HOURS)


def extend(move: Move, hours: float) -> None:
    with writing(move) as write:
        who = _require_clock(write, move)
        require_open(write.game)
        by = timedelta(hours=hours)
        if hours < 0:
            _require_neutral_clock(write, move)
        due_at = write.game.deadlines.get(clock=PHASE_CLOCK).due_at
        if due_at + by <= (write.game.paused_at or write.now):
            raise RefusedError("That is more time than is left. You can end the phase instead.")
        _shift(write, by)
        change = f"adds {duration(hours)} to" if hours > 0 else f"takes {duration(-hours)} from"
        text = f"{who} {change} {write.game.phase}."
        notices.announce(write, "A new deadline", text, with_deadline=True)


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
    with writing(move) as write:
        who = _require_clock(write, move, staff_too=True)
        if write.game.paused_at:
            raise RefusedError("The game is paused. Resume it before you set its deadline.")
        if not write.now < due_at <= write.now + LONGEST:
            raise RefusedError(f"Choose a time within the next {LONGEST.days} days.")
        require_open(write.game)
        was = write.game.deadlines.get(clock=PHASE_CLOCK).due_at
        # A form shows the deadline to the minute or the second, and sends that back.
        if due_at in (was, was.replace(microsecond=0), was.replace(second=0, microsecond=0)):
            raise RefusedError("That is the deadline already, so nothing was changed.")
        by = due_at - was
        if by < timedelta() and write.viewer.runs_clock:
            _require_neutral_clock(write, move)
        _shift(write, by)
        text = f"{who} moved the deadline of {write.game.phase}."
        notices.announce(write, "A new deadline", text, with_deadline=True)


def pause(move: Move) -> None:
    with writing(move) as write:
        who = _require_clock(write, move, staff_too=True)
        if write.game.paused_at:
            raise RefusedError("The game is already paused.")
        write.game.paused_at = write.arrived_at  # The deadline may have passed while it waited.
        write.game.save(update_fields=["paused_at"])
        write.log({"type": "Pause"})
        text = f"{who} stopped the clock. Posts, votes and orders wait; private chats stay open."
        notices.announce(write, "The game is paused", text)


def resume(move: Move) -> None:
    with writing(move) as write:
        who = _require_clock(write, move, staff_too=True)
        game = write.game
        if not game.paused_at:
            raise RefusedError("The game is not paused.")
        if game.confirming:
            confirmation.start_anyway(write, who)
            return
        game.deadlines.update(due_at=F("due_at") + (write.now - game.paused_at))
        game.timers.update(due_at=F("due_at") + (write.now - game.paused_at))
        timekeeping.return_to_fixed_time(write, write.now - game.paused_at)
        game.paused_at = None
        game.save(update_fields=["paused_at"])
        write.log({"type": "Resume"})
        text = f"{who} restarted the clock, with the time that was left."
        notices.announce(write, "The game goes on", text, with_deadline=True)


def end_phase(move: Move) -> None:
    """As if the deadline passed now, so a tie can still extend the day."""
    with writing(move) as write:
        _require_neutral_clock(write, move)
        if write.game.paused_at:
            raise RefusedError("The game is paused. Resume it before you end the phase.")
        if not write.game.dawn_held:
            text = f"The host brings the deadline of {write.game.phase} forward."
            notices.announce(write, "", text)
        reach_deadline(write)
        if write.game.dawn_held:
            write.log_host_act("CloseEarly", f"Closed {write.game.phase} before its deadline.")


def call_draw(move: Move) -> None:
    with writing(move) as write:
        _require_neutral_clock(write, move)
        outcome = attempt(write, CallDraw())
        notices.announce(write, "", "The host calls a draw.")
        record(write, CallDraw(), outcome)


def _require_clock(write: Write, move: Move, *, staff_too: bool = False) -> str:
    """Returns how to name the mover in public: staff might be playing, so they go by name."""
    if not write.viewer.runs_clock:
        require_host(staff_too and move.user.is_staff)
        if not staff_controls(move.user, write.game.pk):
            raise RefusedError(PLAYS_IN_IT)
    if write.game.in_signup:
        raise RefusedError("The game has not started.")
    require_same_phase(write, move)
    return "The host" if write.viewer.runs_clock else f"{move.user}, of the site's staff,"


def _require_neutral_clock(write: Write, move: Move) -> None:
    _require_clock(write, move)
    if not may_cut_short(write.viewer):
        raise RefusedError("You are playing, so you cannot end a phase or the game early.")


def _shift(write: Write, by: timedelta) -> None:
    # A night whose orders are all in would otherwise end early in spite of the extra time.
    clocks = [PHASE_CLOCK, GRACE_CLOCK] if by > timedelta() else [PHASE_CLOCK]
    write.game.deadlines.filter(clock__in=clocks).update(due_at=F("due_at") + by)
    write.log({"type": "MoveDeadline", "seconds": by.total_seconds()})
